#!/usr/bin/env python3
"""Writes Riposte/Generated from riposte.h. Run it after any change to the header."""

import argparse
import sys
from pathlib import Path

import calls
import header
import structs
from spelling import block

BINDING = Path(__file__).resolve().parent.parent
HEADER = BINDING.parent.parent / "include" / "riposte.h"
GENERATED = BINDING / "Riposte" / "Generated"


def source(body: list[str]) -> str:
    text = "\n".join(body)
    interop = "[DllImport" in text or "[StructLayout" in text
    return "\n".join([
        "// Written by generator/generate.py from riposte.h. Change those, not this.",
        "#nullable enable",
        *([] if "public enum" in text else ["using System;"]),
        *(["using System.Runtime.InteropServices;"] if interop else []),
        "",
        *block("namespace Riposte", body),
    ])


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true", help="write nothing; fail if out of date")
    check = parser.parse_args().check
    parsed = header.parse(HEADER.read_text(encoding="utf-8"))
    status = 0
    for name, body in (structs.files(parsed) | calls.files(parsed)).items():
        path, text = GENERATED / f"{name}.cs", source(body)
        if not check:
            path.write_bytes(text.encode())
        elif not path.exists() or path.read_text(encoding="utf-8") != text:
            print(f"{path} is out of date: run {Path(__file__).resolve()}", file=sys.stderr)
            status = 1
    return status


if __name__ == "__main__":
    sys.exit(main())
