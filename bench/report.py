"""Puts measurements into the tables of docs/performance.md, and draws its chart.

Usage: report.py ROWS-FILE OUTPUT-FOLDER

A row has a subject, an operation, bytes, a peer, nanoseconds and GHz; of repeated rows, the fastest
counts. In the page, a comment `<!-- NAME -->` marks the table that follows it.
"""

import re
import sys
from collections import defaultdict
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import NamedTuple

import matplotlib.pyplot as plt

TIERS = ("avx512", "avx2", "generic")
PEERS = ("libgcrypt", "Botan", "Crypto++", "Nettle", "legacy")
PARALLEL = ("ECB enc", "ECB dec", "CTR", "CBC dec")
PAGE = Path(__file__).resolve().parents[1] / "docs" / "performance.md"

Table = list[list[str]]


class Timing(NamedTuple):
    ns: float
    per_byte: float  # cycles


Row = dict[str, Timing]  # by peer
results: dict[tuple[str, str], dict[int, Row]] = defaultdict(lambda: defaultdict(dict))


def subjects(operation: str) -> list[str]:
    return [subject for subject, done in results if done == operation]


def row(subject: str, operation: str, size: int = 0) -> Row:
    """With no size, the operation's smallest."""
    by_size = results.get((subject, operation), {})
    return by_size.get(size or min(by_size, default=0), {})


def figure(value: float | None) -> str:
    if value is None:
        return ""
    return f"{value:.{2 if value < 10 else 1 if value < 100 else 0}f}"


def costs(timings: Row, unit: str) -> dict[str, float]:
    return {peer: getattr(timing, unit) for peer, timing in timings.items()}


def fastest_peer(cost: dict[str, float]) -> tuple[float, str] | None:
    return min(((cost[peer], peer) for peer in PEERS if peer in cost), default=None)


def peer_cell(cost: dict[str, float], named: bool = True) -> str:
    """In bold if it beats this provider's best tier."""
    fastest = fastest_peer(cost)
    if fastest is None:
        return ""
    text = figure(fastest[0]) + (f" {fastest[1]}" if named else "")
    return f"**{text}**" if fastest[0] < next(cost[t] for t in TIERS if t in cost) else text


def best_parallel(cipher: str) -> dict[str, float]:
    best: dict[str, float] = {}
    for operation in PARALLEL:
        for peer, cost in costs(row(cipher, operation, 16384), "per_byte").items():
            best[peer] = min(cost, best.get(peer, cost))
    return best


def bulk() -> Table:
    table = [["Cipher", *TIERS, *PEERS, "Lead"]]
    for cipher in subjects("CTR"):
        cost = best_parallel(cipher)
        fastest = fastest_peer(cost)
        lead = f"{fastest[0] / min(cost.get(t, 1e9) for t in TIERS):.1f}×" if fastest else ""
        table.append([cipher, *(figure(cost.get(peer)) for peer in TIERS + PEERS), lead])
    return table


def modes(tier: str) -> Table:
    operations = (*PARALLEL, "CBC dec padded", "CFB dec", "XTS enc", "LRW enc", "GCM enc")
    columns = [(operation, 4096) for operation in operations] + [("XTS enc", 16384)]
    return [["Cipher", *operations, "XTS at 16 KiB"]] + [
        [cipher, *(figure(costs(row(cipher, *c), "per_byte").get(tier)) for c in columns)]
        for cipher in subjects("CTR")
    ]


def beside_peer(unit: str, *columns: tuple[str, int]) -> Table:
    """The first operation on every tier; the others on the best."""
    (first, first_size), *others = columns
    table = [["Cipher", *(f"{first}, {tier}" for tier in TIERS), "Fastest peer"]]
    table[0] += [title for operation, _ in others for title in (operation, "Fastest peer")]
    for cipher in subjects(first):
        cost = costs(row(cipher, first, first_size), unit)
        cells = [cipher, *(figure(cost.get(tier)) for tier in TIERS), peer_cell(cost)]
        for operation, size in others:
            cost = costs(row(cipher, operation, size), unit)
            cells += [figure(next(iter(cost.values()), None)), peer_cell(cost, named=False)]
        table.append(cells)
    return table


def size_name(size: int) -> str:
    for unit, name in ((1 << 30, "GiB"), (1 << 20, "MiB"), (1 << 10, "KiB")):
        if size % unit == 0:
            return f"{size // unit} {name}"
    return f"{size} B"


def sizes_of(operation: str) -> list[int]:
    return sorted({size for subject in subjects(operation) for size in results[subject, operation]})


def messages() -> Table:
    sizes = sizes_of("CTR message")
    table = [["Cipher", *map(size_name, sizes)]]
    for cipher in subjects("CTR message"):
        every = [costs(row(cipher, "CTR message", size), "per_byte") for size in sizes]
        cells = [(figure(next(iter(cost.values()))), peer_cell(cost, False)) for cost in every]
        table.append([cipher, *(f"{ours} ({peer})" if peer else ours for ours, peer in cells)])
    return table


def pipes() -> Table:
    columns = [(f"CBC {n} pipes", tier) for tier in TIERS[:2] for n in (1, 8, 32)]
    columns.append(("CTR 32 pipes", TIERS[0]))
    return [["Cipher", *(f"{o.replace('1 pipes', '1 pipe')}, {t}" for o, t in columns)]] + [
        [cipher, *(figure(costs(row(cipher, o), "per_byte").get(t)) for o, t in columns)]
        for cipher in subjects("CTR")
    ]


def many_keys() -> Table:
    operations = ("1 stream", "4 streams", "64 streams", "messages", "messages through EVP")
    return [["Variant", "Tier", *operations]] + [
        [variant, tier, *(figure(row(variant, o)[tier].per_byte) for o in operations)]
        for variant in subjects("1 stream")
        for tier in row(variant, "1 stream")
    ]


def by_tier(*operations: str) -> Table:
    return [["Case", "Bytes", *TIERS]] + [
        [f"{subject}, {operation}", size_name(size)]
        + [figure(costs(timings, "per_byte").get(tier)) for tier in TIERS]
        for operation in operations
        for subject in subjects(operation)
        for size, timings in results[subject, operation].items()
    ]


def by_provider(columns: Iterable[tuple[str, int]], cell: Callable[[float, int], float]) -> Table:
    columns = list(columns)
    table = [["Command", "Provider", *(f"{size_name(n)} {kind}" for kind, n in columns)]]
    for subject in subjects(columns[0][0]) if columns else []:
        for provider in row(subject, *columns[0]):
            cells = [figure(cell(row(subject, kind, n)[provider].ns, n)) for kind, n in columns]
            table.append([f"`{subject}`", provider, *cells])
    table[0] = [title.removesuffix(" speed") for title in table[0]]
    return table


def start_up() -> Table:
    providers = ("ublock", "legacy")
    return [["Step", *providers]] + [
        [step, *(figure(row(step, "start")[provider].ns / 1e6) for provider in providers)]
        for step in subjects("start")
    ]


def sized(*operations: str) -> list[tuple[str, int]]:
    return [(operation, size) for operation in operations for size in sizes_of(operation)]


TABLES: dict[str, Callable[[], Table]] = {
    "bulk": bulk,
    "modes avx512": lambda: modes("avx512"),
    "modes avx2": lambda: modes("avx2"),
    "serial": lambda: beside_peer("per_byte", ("CBC enc", 0), ("CFB enc", 0), ("OFB", 0)),
    "sectors": lambda: beside_peer("per_byte", ("XTS enc", 512), ("XTS dec", 512)),
    "cfb8": lambda: beside_peer("per_byte", ("CFB8 dec", 0), ("CFB8 enc", 0)),
    "messages": messages,
    "keys": lambda: beside_peer("ns", ("new key", 0), ("new context", 0)),
    "pipes": pipes,
    "many keys": many_keys,
    "digests": lambda: by_tier("digest"),
    "threads": lambda: by_tier("1 thread", "2 threads"),
    "start": start_up,
    "commands": lambda: by_provider(sized("file", "pipe"), lambda ns, _: ns / 1e6),
    "speed": lambda: by_provider(sized("speed"), lambda ns, size: size * 1e3 / ns),
}


def markdown(table: Table) -> str:
    rule = ["---"] + ["--:"] * (len(table[0]) - 1)
    return "".join(f"| {' | '.join(cells)} |\n" for cells in (table[0], rule, *table[1:]))


def draw_chart(path: Path) -> None:
    ciphers = subjects("CTR")
    best = [best_parallel(cipher) for cipher in ciphers]
    series = [
        ("ublock, AVX-512", "#0b5cad", [cost.get("avx512") for cost in best]),
        ("ublock, AVX2", "#79b4e8", [cost.get("avx2") for cost in best]),
        ("Fastest peer", "#999999", [(fastest_peer(cost) or (None,))[0] for cost in best]),
    ]
    plt.rcParams.update({"svg.fonttype": "none", "svg.hashsalt": "ublock", "font.size": 9})
    chart, axes = plt.subplots(figsize=(7.5, 0.45 * len(ciphers) + 1), layout="constrained")
    for i, (label, colour, values) in enumerate(series):
        places = [place + 0.27 * (i - 1) for place in range(len(ciphers))]
        bars = axes.barh(places, [value or 0 for value in values], 0.27, label=label, color=colour)
        axes.bar_label(bars, [figure(value) for value in values], padding=2, fontsize=7)
    axes.set_yticks(range(len(ciphers)), ciphers)
    axes.set_ylim(len(ciphers) - 0.5, -0.5)
    axes.set_xlabel("Cycles per byte in the best parallel mode, 16 KiB (shorter is faster)")
    axes.spines[["top", "right"]].set_visible(False)
    axes.legend(loc="upper right", frameon=False)
    chart.savefig(path, metadata={"Date": None, "Creator": None})


def main() -> None:
    for line in Path(sys.argv[1]).read_text().splitlines():
        subject, operation, size, peer, ns, ghz = line.split("\t")
        timing = Timing(float(ns), float(ns) * float(ghz) / int(size))
        timings = results[subject, operation][int(size)]
        timings[peer] = min(timing, timings.get(peer, timing))
    page = re.sub(
        r"<!-- ([a-z0-9 ]+) -->\n(\|.*\n)*",
        lambda found: f"<!-- {found[1]} -->\n{markdown(TABLES[found[1]]())}",
        PAGE.read_text(),
    )
    Path(sys.argv[2], PAGE.name).write_text(page)
    draw_chart(Path(sys.argv[2], "speed.svg"))


main()
