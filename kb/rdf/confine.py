"""What the operating system can do to contain a query worker."""

import ctypes
import faulthandler
import os
import platform
import signal
import struct
import sys
from pathlib import Path

from kb.processes import end_with_parent

#: The number of the socket() system call.
_SOCKET_CALL = {"x86_64": 41, "aarch64": 198, "riscv64": 198}
_PR_SET_SECCOMP, _PR_SET_NO_NEW_PRIVS, _SECCOMP_MODE_FILTER = 22, 38, 2
#: In seconds. The system refuses much longer ones.
_LONGEST_ALARM = 1e6


def confine(megabytes: int) -> None:
    """End with the parent, dump no core and, on Linux, cap memory and open no socket."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    end_with_parent()
    if sys.platform == "win32":
        return
    import resource

    # The program that uses the library may ignore or block the alarm, and its children inherit that.
    signal.signal(signal.SIGALRM, signal.SIG_DFL)
    signal.pthread_sigmask(signal.SIG_UNBLOCK, [signal.SIGALRM])
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    if sys.platform == "linux":
        # The database's threads have reserved stacks that count as data, so the cap comes on top of them.
        # RLIMIT_AS would abort Oxigraph at once.
        cap, hard = data_size() + (megabytes << 20), resource.getrlimit(resource.RLIMIT_DATA)[1]
        resource.setrlimit(resource.RLIMIT_DATA, (cap if hard < 0 else min(cap, hard),) * 2)
        forbid_sockets()


def data_size() -> int:
    """The bytes that count against the memory cap; 0 where there is no cap."""
    if sys.platform != "linux":
        return 0
    return int(Path("/proc/self/statm").read_text().split()[5]) * os.sysconf("SC_PAGE_SIZE")


def forbid_sockets() -> None:
    """Make socket() fail in this thread, with a seccomp filter. It backs up the refusal of SERVICE.

    A limit of no open files would be portable, but RocksDB opens all but 16 of its files on first use.
    """
    call = _SOCKET_CALL.get(platform.machine())
    if call is None:
        return
    instructions = [
        (0x20, 0, 0, 0),  # Load the call's number.
        (0x15, 0, 1, call),  # Unless it is socket(), skip the next one.
        (0x06, 0, 0, 0x0005_0001),  # Fail with EPERM.
        (0x06, 0, 0, 0x7FFF_0000),  # Allow.
    ]
    code = ctypes.create_string_buffer(b"".join(struct.pack("HBBI", *item) for item in instructions))
    program = struct.pack("HP", len(instructions), ctypes.addressof(code))
    prctl, word = ctypes.CDLL(None).prctl, ctypes.c_ulong
    prctl(_PR_SET_NO_NEW_PRIVS, word(1), word(0), word(0), word(0))
    prctl(_PR_SET_SECCOMP, word(_SECCOMP_MODE_FILTER), program)


def set_alarm(seconds: float) -> None:
    """Die after this long, even inside native code; 0 cancels."""
    if sys.platform != "win32":
        signal.setitimer(signal.ITIMER_REAL, min(seconds, _LONGEST_ALARM))
    elif seconds:
        faulthandler.dump_traceback_later(min(seconds, _LONGEST_ALARM), exit=True)
    else:
        faulthandler.cancel_dump_traceback_later()
