"""Times the openssl commands that users run, and prints rows for report.py.

Usage: commands.py MODULE-FOLDER
"""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

SIZES = (1 << 10, 1 << 20, 1 << 30)
SPEED_SIZES = (16, 64, 256, 1024, 8192, 16384)
MODULE = Path(sys.argv[1]).resolve() / "ublock.so"
PROVIDERS = {
    "default": ["-provider", "default"],
    "legacy": ["-provider", "legacy", "-provider", "default"],
    "ublock": ["-provider", str(MODULE), "-provider", "default"],
}
KEY = bytes(range(64)).hex()


def enc(cipher: str, key_bytes: int, iv_bytes: int, *more: str) -> list[str]:
    return ["enc", f"-{cipher}", "-K", KEY[: 2 * key_bytes], "-iv", KEY[: 2 * iv_bytes], *more]


def mac(*options: str) -> list[str]:
    return ["mac", "-macopt", f"hexkey:{KEY[:32]}", *options]


COMMANDS = [
    ("enc -none", "default", ["enc", "-none"]),
    ("enc -aes-128-ctr", "default", enc("aes-128-ctr", 16, 16)),
    ("enc -aes-128-ctr", "ublock", enc("aes-128-ctr", 16, 16)),
    ("enc -ublock-128-128-ctr", "ublock", enc("ublock-128-128-ctr", 16, 16)),
    ("enc -kalyna-128-128-ctr", "ublock", enc("kalyna-128-128-ctr", 16, 16)),
    ("enc -serpent-256-ctr", "ublock", enc("serpent-256-ctr", 32, 16)),
    ("enc -twofish-256-ctr", "ublock", enc("twofish-256-ctr", 32, 16)),
    ("enc -cast6-256-ctr", "ublock", enc("cast6-256-ctr", 32, 16)),
    *(
        (f"enc -d -{cipher}", provider, enc(cipher, 16, 8, "-d", "-nopad"))
        for cipher in ("cast5-cbc", "bf-cbc")
        for provider in ("ublock", "legacy")
    ),
    ("dgst -blake-256", "ublock", ["dgst", "-blake-256"]),
    ("dgst -blake-512", "ublock", ["dgst", "-blake-512"]),
    ("mac HMAC, BLAKE-512", "ublock", mac("-digest", "BLAKE-512", "HMAC")),
    ("mac CMAC, uBlock", "ublock", mac("-cipher", "UBLOCK-128-128-CBC", "CMAC")),
    (
        "mac GMAC, uBlock",
        "ublock",
        mac("-cipher", "UBLOCK-128-128-GCM", "-macopt", f"hexiv:{KEY[:24]}", "GMAC"),
    ),
]
SPEEDS = [
    ("ublock", "ublock-128-128-ctr"),
    ("ublock", "ublock-128-128-cbc"),
    ("ublock", "ublock-128-128-cbc -decrypt"),
    ("ublock", "ublock-128-128-gcm"),
    ("ublock", "bf-cbc"),
    ("legacy", "bf-cbc"),
    ("ublock", "bf-cbc -decrypt"),
    ("legacy", "bf-cbc -decrypt"),
    ("ublock", "blake-256"),
]


def openssl(provider: str, arguments: list[str]) -> list[str]:
    return ["openssl", arguments[0], *PROVIDERS[provider], *arguments[1:]]


def time_once(command: list[str], file: Path, piped: bool) -> float:
    with file.open("rb") as source:
        start = time.perf_counter_ns()
        if piped:
            with subprocess.Popen(["cat"], stdin=source, stdout=subprocess.PIPE) as cat:
                subprocess.run(command, stdin=cat.stdout, stdout=subprocess.DEVNULL, check=True)
        else:
            subprocess.run(command, stdin=source, stdout=subprocess.DEVNULL, check=True)
        return time.perf_counter_ns() - start


def time_commands(file: Path, size: int, piped: bool) -> None:
    best = [float("inf")] * len(COMMANDS)
    for _ in range(2 if size == SIZES[-1] else 60):
        for i, (_name, provider, arguments) in enumerate(COMMANDS):
            best[i] = min(best[i], time_once(openssl(provider, arguments), file, piped))
    for (name, provider, _arguments), ns in zip(COMMANDS, best, strict=True):
        print(name, "pipe" if piped else "file", size, provider, ns, 0, sep="\t")


def time_speed(provider: str, name: str) -> None:
    command = openssl(provider, ["speed", "-mr", "-seconds", "1", "-evp", *name.split()])
    output = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    rates = next(line for line in output.splitlines() if line.startswith("+F:")).split(":")[3:]
    for size, bytes_per_second in zip(SPEED_SIZES, rates, strict=True):
        print(name, "speed", size, provider, size * 1e9 / float(bytes_per_second), 0, sep="\t")


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "data")
        for size in SIZES:
            print(f"openssl commands on {size} bytes", file=sys.stderr)
            file.write_bytes(os.urandom(min(size, 1 << 20)) * max(1, size >> 20))
            time_commands(file, size, piped=False)
        time_commands(file, SIZES[-1], piped=True)
    for provider, name in SPEEDS:
        print(f"openssl speed -evp {name}", file=sys.stderr)
        time_speed(provider, name)


main()
