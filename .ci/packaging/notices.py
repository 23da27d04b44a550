"""Prints the notices that the licences of all that is built into the program ask for.

Usage: notices.py TARGET [FILE...]     The files are the notices of the system's libraries that are linked in.
"""
import json
import re
import subprocess
import sys
from collections import defaultdict
from pathlib import Path
from typing import Any

Package = dict[str, Any]

NOTICE_NAME = re.compile(r"(licen[cs]e|copying|copyright|notice|unlicense|ofl|ufl)|(?!binary).*(licen[cs]e|-Regular)\.txt$", re.I)
SOURCE_SUFFIXES = {".rs", ".c", ".h", ".cpp", ".py", ".toml", ".json", ".html"}
# For a crate that ships no text of its licence: words by which another crate's copy is known.
KNOWN_BY = {
    "Apache-2.0": "TERMS AND CONDITIONS FOR USE, REPRODUCTION, AND DISTRIBUTION",
    "MPL-2.0": "Mozilla Public License Version 2.0",
    "MIT": "Permission is hereby granted, free of charge",
    "BSD-2-Clause": "Redistribution and use in source and binary forms",
    "BSD-3-Clause": "Neither the name of",
    "Zlib": "This software is provided 'as-is'",
    "BSL-1.0": "Boost Software License - Version 1.0",
    "CC0-1.0": "CC0 1.0 Universal",
    "OFL-1.1": "SIL OPEN FONT LICENSE Version 1.1",
}
INTRODUCTION = """Gridarium contains the following work of others. Each is listed with its licence, its authors and where its source
code is, which is used unchanged. The texts of the licences and the notices of copyright follow the list.
"""


def output_of(*command: str) -> str:
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


def linked_packages(target: str) -> list[Package]:
    tree = output_of("cargo", "tree", "--locked", "--target", target, "--edges", "normal,no-proc-macro", "--prefix", "none")
    linked = {tuple(line.split()[:2]) for line in tree.splitlines()}
    metadata = json.loads(output_of("cargo", "metadata", "--locked", "--format-version", "1", "--filter-platform", target))
    packages = [package for package in metadata["packages"] if (package["name"], "v" + package["version"]) in linked]
    return sorted((package for package in packages if package["source"]), key=lambda package: package["name"])


def notices_of(package: Package) -> list[str]:
    files = Path(package["manifest_path"]).parent.rglob("*")
    notices = [file for file in files if file.is_file() and NOTICE_NAME.match(file.name) and file.suffix not in SOURCE_SUFFIXES]
    return [file.read_text(errors="replace").strip() for file in sorted(notices)]


def standard_texts(package: Package, known_texts: list[str]) -> list[str]:
    """The terms from other crates' copies, without those crates' own lines of copyright."""
    texts = []
    for licence, words in KNOWN_BY.items():
        copies = [text for text in known_texts if words in text]
        if licence in (package["license"] or "") and copies:
            lines = min(copies, key=len).splitlines()
            texts.append("\n".join(line for line in lines if not re.match(r"\s*Copyright .*\d{4}", line)).strip())
    if not texts:
        sys.exit(f"{package['name']} has the licence {package['license']}, and no text of it was found")
    return texts


def main(target: str, *system_notices: str) -> None:
    packages = linked_packages(target)
    own_texts = [notices_of(package) for package in packages]
    known_texts = [text for texts in own_texts for text in texts]
    users: dict[str, list[str]] = defaultdict(list)
    print(INTRODUCTION)
    for package, texts in zip(packages, own_texts):
        name = f"{package['name']} {package['version']}"
        authors = ", ".join(re.sub(r"\s*<.*>", "", author) for author in package["authors"])
        print("; ".join(filter(None, [name, package["license"], authors, package["repository"]])))
        for text in texts or standard_texts(package, known_texts):
            users[text].append(name)
    print("The Rust standard library; MIT OR Apache-2.0; The Rust Project Developers")
    for file in map(Path, system_notices):
        users[file.read_text().strip()].append(file.parent.name)
    for text, names in users.items():
        print(f"\n{'=' * 100}\n{', '.join(dict.fromkeys(names))}\n{'=' * 100}\n\n{text}")


if __name__ == "__main__":
    main(*sys.argv[1:])
