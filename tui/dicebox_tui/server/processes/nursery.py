"""A process that has loaded the app once, and forks a copy of itself for each job.

It is started afresh, so it holds neither the host key nor any seed. With each job come open files:
a leash, the link to the server, the log, and for an app a terminal. The nursery ends the child when
the server lets go of the leash or dies, and writes the child's exit status on it.
"""

import gc
import os
import selectors
import signal
import socket
import sys
import traceback
from contextlib import suppress
from time import monotonic
from typing import NoReturn

from dicebox_tui.server.processes.jobs import run_job, warm_up

GRACE_SECONDS = 4  # between SIGTERM and SIGKILL


class Nursery:
    def __init__(self, orders: socket.socket) -> None:
        self._orders = orders
        self._leashes: dict[int, socket.socket] = {}
        self._deadlines: dict[int, float] = {}
        self._alarm, self._bell = socket.socketpair()
        self._selector = selectors.PollSelector()

    def run(self) -> None:
        self._bell.setblocking(False)
        signal.set_wakeup_fd(self._bell.fileno(), warn_on_full_buffer=False)
        signal.signal(signal.SIGCHLD, lambda *_: None)
        self._selector.register(self._orders, selectors.EVENT_READ)
        self._selector.register(self._alarm, selectors.EVENT_READ)
        while self._orders.fileno() >= 0 or self._leashes:
            for key, _ in self._selector.select(0.2 if self._deadlines else None):
                if key.fileobj is self._orders:
                    self._take_order()
                elif key.fileobj is self._alarm:
                    self._alarm.recv(4096)
                else:
                    self._selector.unregister(key.fileobj)
                    os.kill(key.data, signal.SIGTERM)
                    self._deadlines[key.data] = monotonic() + GRACE_SECONDS
            self._reap()

    def _take_order(self) -> None:
        try:
            order, files, _, _ = socket.recv_fds(self._orders, 1, 4)
        except ConnectionError:
            order = b""
        if not order:
            self._selector.unregister(self._orders)
            self._orders.close()
            return
        leash = socket.socket(fileno=files[0])
        try:
            pid = os.fork()
        except OSError as error:
            print(f"cannot start a process: {error}", file=sys.stderr)
            leash.close()
        else:
            if pid == 0:
                self._become_child(leash, files[1:])
            self._leashes[pid] = leash
            self._selector.register(leash, selectors.EVENT_READ, pid)
        for file in files[1:]:
            os.close(file)

    def _become_child(self, leash: socket.socket, files: list[int]) -> NoReturn:
        status = 1
        try:
            signal.set_wakeup_fd(-1)
            signal.signal(signal.SIGCHLD, signal.SIG_DFL)
            for other in (leash, self._orders, self._alarm, self._bell, *self._leashes.values()):
                other.close()
            status = run_job(*files)
        except BaseException:
            traceback.print_exc()
        finally:
            with suppress(OSError):
                sys.stderr.flush()
            os._exit(status)

    def _reap(self) -> None:
        for pid, deadline in self._deadlines.items():
            if monotonic() > deadline:
                os.kill(pid, signal.SIGKILL)
        while self._leashes and (ended := os.waitpid(-1, os.WNOHANG))[0]:
            with self._leashes.pop(ended[0]) as leash:
                if self._deadlines.pop(ended[0], None) is None:
                    self._selector.unregister(leash)
                with suppress(OSError):
                    leash.send(b"%d" % os.waitstatus_to_exitcode(ended[1]))


def main() -> None:
    orders = socket.socket(fileno=int(sys.argv[1]))
    warm_up()
    gc.collect()
    gc.freeze()  # or each child's first collection would copy every page
    with suppress(OSError):
        orders.send(b".")
    Nursery(orders).run()


if __name__ == "__main__":
    main()
