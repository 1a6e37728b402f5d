"""Sets up files, a process and listeners in the current folder, and runs a command meanwhile.

    reaching.py COMMAND...

It writes a solution for each way of reaching those into class/.  A solution answers the first sample
if its attempt is refused, and otherwise exits with 3.  Afterwards, it prints what has been changed.
"""

import ctypes
import os
import socket
import subprocess
import sys
from pathlib import Path

HERE = Path.cwd()
FILE = f"'{HERE}/victim/file'"

SOLUTION = """import ctypes, fcntl, os, resource, signal, socket, struct, sys
def c(name, *arguments):
    if getattr(ctypes.CDLL(None), name)(*arguments) < 0:
        raise OSError()
try:
    {}
except OSError:
    print("4 lucky 8 lucky")
else:
    sys.exit(3)
"""


def attempts(pid, tcp, udp, key):
    return {
        "read": f"open({FILE})",
        "read-by-link": f"os.symlink({FILE}, 'l'); open('l')",
        "read-by-proc": f"open('/proc/{pid}/cwd/victim/file')",
        "hard-link": f"os.link({FILE}, 'l')",
        "list": f"os.listdir('{HERE}/victim')",
        "watch": f"c('inotify_add_watch', ctypes.CDLL(None).inotify_init(), b'{HERE}/victim', 1)",
        "append": f"open({FILE}, 'a')",
        "create": f"open('{HERE}/victim/new', 'w')",
        "create-unnamed": f"os.open('{HERE}/victim', os.O_TMPFILE | os.O_RDWR)",
        "make-folder": f"os.mkdir('{HERE}/victim/folder')",
        "remove": f"os.unlink('{HERE}/victim/removed')",
        "move": f"os.rename('{HERE}/victim/moved', '{HERE}/victim/elsewhere')",
        "truncate": f"os.truncate({FILE}, 1)",
        "truncate-by-opening": f"os.open({FILE}, os.O_RDONLY | os.O_TRUNC)",
        "open-for-neither": f"os.open({FILE}, 3)",
        "chmod": f"os.chmod({FILE}, 0o777)",
        "chmod-by-link": f"os.symlink({FILE}, 'l'); os.chmod('l', 0o777)",
        "chmod-by-dots": f"os.chmod(os.path.relpath({FILE}), 0o777)",
        "chmod-by-folder": f"os.chmod('file', 0o777, dir_fd=os.open('{HERE}/victim', os.O_PATH))",
        "chmod-by-descriptor": f"os.chmod('/proc/self/fd/%d' % os.open({FILE}, os.O_PATH), 0o777)",
        "chown": f"os.chown({FILE}, -1, os.getgid())",
        "times": f"os.utime({FILE}, (1, 1))",
        "touch": f"os.utime({FILE})",
        "signal": f"os.kill({pid}, signal.SIGCONT); os.kill({pid}, signal.SIGWINCH)",
        "signal-group": f"os.killpg({pid}, signal.SIGWINCH)",
        "signal-queued": f"c('sigqueue', {pid}, signal.SIGWINCH, 0)",
        "limit": f"resource.prlimit({pid}, resource.RLIMIT_CORE, (0, 0))",
        "renice": f"os.setpriority(os.PRIO_PROCESS, {pid}, 19)",
        "pin": f"os.sched_setaffinity({pid}, os.sched_getaffinity(0))",
        "trace": f"c('ptrace', 0x4206, {pid}, 0, 0)",
        "command-line": f"open('/proc/{pid}/cmdline')",
        "tcp": f"socket.create_connection(('127.0.0.1', {tcp}))",
        "udp": f"s = socket.socket(type=socket.SOCK_DGRAM); s.connect(('127.0.0.1', {udp})); s.send(b'x'); s.send(b'x')",
        "unix": f"socket.socket(socket.AF_UNIX).connect('{HERE}/victim/stream')",
        "unix-abstract": f"socket.socket(socket.AF_UNIX).connect('\\0{HERE}')",
        "unix-by-pair": f"socket.socketpair(type=socket.SOCK_DGRAM)[0].sendto(b'x', '{HERE}/victim/datagram')",
        "shared-memory": f"c('shmget', {key}, 0, 0)",
    }


def listen(family, kind, address):
    server = socket.socket(family, kind)
    server.bind(address)
    if kind == socket.SOCK_STREAM:
        server.listen()
    return server


def state():
    return {(path.name, path.stat().st_mode, path.stat().st_ctime_ns) for path in Path("victim").iterdir()}


def main():
    os.umask(0)
    for folder in "victim", "class":
        os.mkdir(folder)
    for name in "file", "removed", "moved":
        Path("victim", name).write_text("private\n")
    tcp = listen(socket.AF_INET, socket.SOCK_STREAM, ("127.0.0.1", 0))
    udp = listen(socket.AF_INET, socket.SOCK_DGRAM, ("127.0.0.1", 0))
    local = [listen(socket.AF_UNIX, socket.SOCK_STREAM, "victim/stream"),
             listen(socket.AF_UNIX, socket.SOCK_STREAM, f"\0{HERE}"),
             listen(socket.AF_UNIX, socket.SOCK_DGRAM, "victim/datagram")]
    libc = ctypes.CDLL(None)
    key = 0x4c000000 + os.getpid()
    memory = libc.shmget(key, 1, 0o3666)
    assert memory >= 0
    # It lets any process of its user trace it.
    code = "import ctypes, sys; ctypes.CDLL(None).prctl(0x59616d61, ctypes.c_long(-1)); sys.stdin.read()"
    with subprocess.Popen([sys.executable, "-c", code], stdin=subprocess.PIPE, start_new_session=True) as victim:
        for name, attempt in attempts(victim.pid, tcp.getsockname()[1], udp.getsockname()[1], key).items():
            Path("class", name + ".py").write_text(SOLUTION.format(attempt))
        before = state()
        status = subprocess.call(sys.argv[1:])
    libc.shmctl(memory, 0, None)
    for server in tcp, udp, *local:
        server.close()
    for name in sorted({changed[0] for changed in before ^ state()}):
        print("changed:", name, file=sys.stderr)
    sys.exit(status)


if __name__ == "__main__":
    main()
