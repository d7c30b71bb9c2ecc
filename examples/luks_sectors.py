"""Decrypts 512-byte xts-plain64 sectors, as in LUKS1, from standard input.

Usage: luks_sectors.py CIPHER VOLUME-KEY-HEX FIRST-SECTOR <in >out
"""

import sys

from evp import crypt

SECTOR_BYTES = 512

if len(sys.argv) != 4:
    sys.exit(__doc__)
name, key, number = sys.argv[1], bytes.fromhex(sys.argv[2]), int(sys.argv[3])
while sector := sys.stdin.buffer.read(SECTOR_BYTES):
    if len(sector) < SECTOR_BYTES:
        sys.exit(f"sector {number} is cut short")
    sys.stdout.buffer.write(crypt(name, key, number.to_bytes(16, "little"), sector, encrypt=False))
    number += 1
