import argparse
import asyncio
import sys

from bot.language import locales
from translating import checks, files, source


def main() -> int:
    parser = argparse.ArgumentParser(
        "python -m translating", description="Report each language's coverage, and its faults."
    )
    parser.add_argument(
        "--update",
        nargs="*",
        metavar="NEW",
        help="first bring the template and catalogues up to date, and start these, such as nl",
    )
    new_codes = parser.parse_args().update
    for code in new_codes or ():
        if code == locales.SOURCE or not locales.serves_discord(code):
            parser.error(
                f"{code} is not one of {', '.join(sorted(locales.NAMES.keys() - {'en-US'}))}"
            )
    try:
        template = files.template_of(source.all_texts())
    except source.BadSource as error:
        sys.exit(str(error))
    paths = [locales.path_of(code) for code in sorted({*locales.installed(), *(new_codes or ())})]
    if new_codes is not None:
        files.write(files.TEMPLATE, files.template_text(template))
    faults = list(asyncio.run(checks.overlong_commands()))
    for path in paths:
        try:
            if new_codes is not None:
                files.update(path, template)
            covered = checks.coverage(path, template)
        except ValueError:
            covered = 0  # Its faults say why.
        print(
            f"{path.stem:<6} {covered:>5} of {len(template)}  {covered * 100 // len(template):>3}%"
        )
        faults += checks.faults_in(path)
    for fault in faults:
        print(fault, file=sys.stderr)
    return bool(faults)


if __name__ == "__main__":
    sys.exit(main())
