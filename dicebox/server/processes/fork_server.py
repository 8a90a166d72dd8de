"""A process that has loaded the app once, and forks a copy of itself for each job.

It is started afresh, so it holds neither the host key nor any seed. With each job come open files:
a control socket, the link to the server, the log, and for an app a terminal. A child is ended when
the server closes its control socket or dies, and its exit status is written on that socket.
"""

import gc
import os
import selectors
import signal
import socket
import sys
import traceback
from collections.abc import Callable
from contextlib import suppress
from time import monotonic
from typing import NoReturn

GRACE_SECONDS = 4  # between SIGTERM and SIGKILL


class ForkServer:
    def __init__(self, orders: socket.socket, run_job: Callable[[list[int]], int]) -> None:
        self._orders, self._run_job = orders, run_job
        self._controls: dict[int, socket.socket] = {}
        self._deadlines: dict[int, float] = {}
        self._wakeup_reader, self._wakeup_writer = socket.socketpair()
        self._selector = selectors.PollSelector()

    def run(self) -> None:
        gc.collect()
        gc.freeze()  # or each child's first collection would copy every page
        with suppress(OSError):
            self._orders.send(b".")  # ready
        self._wakeup_writer.setblocking(False)
        signal.set_wakeup_fd(self._wakeup_writer.fileno(), warn_on_full_buffer=False)
        signal.signal(signal.SIGCHLD, lambda *_: None)
        self._selector.register(self._orders, selectors.EVENT_READ)
        self._selector.register(self._wakeup_reader, selectors.EVENT_READ)
        while self._orders.fileno() >= 0 or self._controls:
            for key, _ in self._selector.select(0.2 if self._deadlines else None):
                if key.fileobj is self._orders:
                    self._take_order()
                elif key.fileobj is self._wakeup_reader:
                    self._wakeup_reader.recv(4096)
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
        control = socket.socket(fileno=files[0])
        try:
            pid = os.fork()
        except OSError as error:
            print(f"cannot start a process: {error}", file=sys.stderr)
            control.close()
        else:
            if pid == 0:
                self._become_child(control, files[1:])
            self._controls[pid] = control
            self._selector.register(control, selectors.EVENT_READ, pid)
        for file in files[1:]:
            os.close(file)

    def _become_child(self, control: socket.socket, files: list[int]) -> NoReturn:
        status = 1
        try:
            signal.set_wakeup_fd(-1)
            signal.signal(signal.SIGCHLD, signal.SIG_DFL)
            for other in (
                control,
                self._orders,
                self._wakeup_reader,
                self._wakeup_writer,
                *self._controls.values(),
            ):
                other.close()
            status = self._run_job(files)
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
        while self._controls and (ended := os.waitpid(-1, os.WNOHANG))[0]:
            with self._controls.pop(ended[0]) as control:
                if self._deadlines.pop(ended[0], None) is None:
                    self._selector.unregister(control)
                with suppress(OSError):
                    control.send(b"%d" % os.waitstatus_to_exitcode(ended[1]))
