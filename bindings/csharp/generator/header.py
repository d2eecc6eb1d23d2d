"""Reads riposte.h, which keeps to a few regular forms."""

import re
from dataclasses import dataclass, field


@dataclass
class Variable:
    """A field or a parameter."""

    type: str
    name: str
    doc: str = ""

    @property
    def base(self) -> str:
        return re.sub(r"\bconst\b|\*|\[\d+\]|\s", "", self.type)

    @property
    def stars(self) -> int:
        return self.type.count("*")


@dataclass
class Declaration:
    """An enum's constants, a struct's fields, or a function's parameters."""

    name: str
    doc: str
    members: list[Variable]
    returns: str = ""


@dataclass
class Header:
    enums: dict[str, Declaration] = field(default_factory=dict)
    structs: dict[str, Declaration] = field(default_factory=dict)
    functions: dict[str, Declaration] = field(default_factory=dict)


DOC = r"((?:^ *///(?!<).*\n)*)"
TRAILING_DOC = r"(?: *///<(.*))?"


def prose(comment: str) -> str:
    return " ".join(comment.replace("///", " ").split())


def variables(text: str, doc: str = "") -> list[Variable]:
    """From "float x, y", "const char* name" or "char key[64]"."""
    match = re.fullmatch(r"(.*?[\s*])(\w+(?:, \w+)*)(\[\d+\])?", " ".join(text.split()))
    if not match:
        raise ValueError(f"riposte.h: cannot read {text!r}")
    kind = match[1].strip() + (match[3] or "")
    return [Variable(kind, name, doc) for name in match[2].split(", ")]


def fields(body: str) -> list[Variable]:
    found = []
    for above, text, beside in re.findall(DOC + r"^ +([^/;\s][^;]*);" + TRAILING_DOC, body, re.M):
        callback = re.search(r"\(\*(\w+)\)", text)
        found += variables(f"void* {callback[1]}" if callback else text, prose(above + beside))
    return found


def parse(text: str) -> Header:
    header = Header()
    for doc, name, body in re.findall(DOC + r"typedef int32_t (\w+);\nenum {([^}]*)}", text, re.M):
        constants = re.findall(r"(RP_\w+),?" + TRAILING_DOC, body)
        members = [Variable(name, constant, prose(about)) for constant, about in constants]
        header.enums[name] = Declaration(name, prose(doc), members)
    for doc, name, body in re.findall(DOC + r"typedef struct (\w+) {\n([^}]*)}", text, re.M):
        header.structs[name] = Declaration(name, prose(doc), fields(body))
    pattern = DOC + r"^RP_API (.*?) (rp_\w+)\(([^)]*)\);"
    for doc, returns, name, inside in re.findall(pattern, text, re.M):
        parameters = [] if inside == "void" else [variables(p)[0] for p in inside.split(",")]
        header.functions[name] = Declaration(name, prose(doc), parameters, returns)
    if len(header.functions) != len(re.findall(r"^RP_API ", text, re.M)):
        raise ValueError("riposte.h: a function is not in the usual form")
    return header
