FROM python:3.11-slim
ENV PYTHONUNBUFFERED=1 PIP_NO_CACHE_DIR=1 PIP_DISABLE_PIP_VERSION_CHECK=1

# The libraries get a layer of their own, which a change to the code does not rebuild.
COPY requirements.txt /src/
RUN pip install -r /src/requirements.txt
COPY . /src/
RUN pip install --no-deps /src \
    && useradd --uid 10001 --create-home --home-dir /var/lib/holecard holecard

USER holecard
WORKDIR /var/lib/holecard
# No VOLUME line, which Railway refuses. With this, the bot warns if its file is not on a volume.
ENV HOLECARD_IN_CONTAINER=1
ENTRYPOINT ["holecard"]
