"""edits.py SEED PACKAGE...: diff must notice any one edit of a value or a file in each package.

Every file is edited once and deleted once, and every value in a configuration file is edited once.
The seed chooses how.  A value that is not merely for people must not be reported as a `file` alone.
"""

import json
import random
import re
import shutil
import subprocess
import sys
from pathlib import Path

YAML_VALUE = r"(?:(?<=: )|(?<=- )|(?<=\[)|(?<=, ))(?![\w.-]+:)\w[^,\]}\n]*"
JSON_VALUE = r'(?:(?<=": )|(?<=": ")|(?<=\[")|(?<=\[))\w[^",\]}\n]*'
XML_VALUE = r'(?<=\w=")(?<!encoding=")(?<!xml version=")\w[^"]*|(?<=>)\w[^<]*|(?<=CDATA\[)\w[^\]\n]*'
SETTING_VALUE = r"""(?:(?<== )|(?<== ['"]))\w[^'"\n]*"""
VALUES = {".yaml": YAML_VALUE, ".yml": YAML_VALUE, ".json": JSON_VALUE, ".cdf": JSON_VALUE, "info": JSON_VALUE,
          ".xml": XML_VALUE, ".ini": SETTING_VALUE, ".toml": SETTING_VALUE, ".timelimit": r"\d+"}

# An edit is for people if one of these is the last key before it.
FOR_PEOPLE = re.compile(r"title|name|author|license|tag|description|source|forum|color|language|value|revision|"
                        r"size|number|display_id|format|version|url", re.IGNORECASE)


def edited(draw, value):
    digit = re.search("[0-9]", value)
    if digit:
        other = draw.choice([each for each in "123456789" if each != digit[0]])
        return value[:digit.start()] + other + value[digit.end():]
    return {"true": "false", "false": "true", "null": "1"}.get(value, value + draw.choice("xyz"))


def kinds_after(package, name, text):
    """Gives the kinds of change from a package to a copy with other text in one file, or without that file."""
    shutil.rmtree("copy", ignore_errors=True)
    shutil.copytree(package, "copy")
    if text is None:
        Path("copy", name).unlink()
    else:
        Path("copy", name).write_text(text)
    done = subprocess.run(["luckypipe", "diff", "--report", "jsonl", package, "copy"], capture_output=True, check=False)
    assert done.returncode == 1, f"{package}/{name}: status {done.returncode} for {text!r}: {done.stderr}"
    return {record["kind"] for record in map(json.loads, done.stdout.splitlines()) if record["type"] == "change"}


def last_key(before):
    return (re.findall(r"""([\w-]+)["']?(?:: | ?=|>)""", before) or [""])[-1]


def check_package(draw, package):
    values = 0
    for path in sorted(each for each in Path(package).rglob("*") if each.is_file()):
        name, text = path.relative_to(package), path.read_text()
        kinds_after(package, name, None)
        pattern = VALUES.get(path.suffix or path.name)
        if not pattern:
            kinds_after(package, name, text + draw.choice("xyz") + "\n")
            continue
        for value in re.finditer(pattern, text):
            before = text[:value.start()]
            kinds = kinds_after(package, name, before + edited(draw, value[0]) + text[value.end():])
            assert kinds != {"file"} or FOR_PEOPLE.search(last_key(before)), f"{path}: {before[-40:]}{value[0]} is a file"
            values += 1
    assert values >= 4, package


def main(seed, *packages):
    for package in packages:
        check_package(random.Random(f"{seed} {package}"), package)


main(*sys.argv[1:])
