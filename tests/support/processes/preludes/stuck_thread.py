"""A thread that never ends, like SQLite's on a disk that has stopped answering."""

import threading

threading.Thread(target=threading.Event().wait).start()
