"""How C's names and types are spelled in C#."""

import html
import re
import textwrap

from header import Header, Variable

NUMBERS = {
    "void": "void", "char": "byte", "uint8_t": "byte", "rp_bool": "byte", "int32_t": "int",
    "uint32_t": "uint", "uint64_t": "ulong", "size_t": "nuint", "float": "float",
    "double": "double",
}
HANDLES = ["rp_model", "rp_library", "rp_world", "rp_server", "rp_client"]
# The first three would clash with UnityEngine's types.
RENAMED = {
    "rp_transform": "BoneTransform", "rp_event": "CombatEvent", "rp_space": "PoseSpace",
    "rp_result": "ErrorCode", "rp_level": "ILevel", "rp_file_reader": "IFileReader",
    "rp_bool": "bool", "char": "string", "size_t": "int", "void": "byte", "rp_unit": "TimeUnit",
    "rp_property": "ChannelProperty",
}
# Structs of callbacks, and the one that lends memory: Host.cs and LentPose.cs have their C# forms.
CALLBACKS = ["rp_level", "rp_level_hit", "rp_file_reader"]
LENT_POSE = "rp_lent_pose"
# Managed code has no use for these.
LEFT_OUT = ["rp_allocator", "rp_job_system"]


def pascal(name: str) -> str:
    return "".join(word.capitalize() for word in name.split("_"))


def camel(name: str) -> str:
    return name[0] + pascal(name)[1:]


def escaped(name: str) -> str:
    return "@base" if name == "base" else name


def managed(base: str) -> str:
    return RENAMED.get(base) or NUMBERS.get(base) or pascal(base.removeprefix("rp_"))


def is_plain(header: Header, base: str) -> bool:
    """Whether C and C# share the type, with no conversion."""
    if base not in header.structs:
        return base in header.enums or (base in NUMBERS and base not in RENAMED)
    return all(f.stars == 0 and is_plain(header, f.base) for f in header.structs[base].members)


def native(header: Header, variable: Variable) -> str:
    base, stars = variable.base, variable.stars
    if base in HANDLES + LEFT_OUT:
        return "IntPtr" + "*" * (stars - 1)
    if is_plain(header, base) or base == LENT_POSE:
        return managed(base) + "*" * stars
    return NUMBERS.get(base, base) + "*" * stars


def is_count(variable: Variable) -> bool:
    return variable.type == "size_t" and variable.name.endswith("_count")


def summary(doc: str) -> list[str]:
    text = re.sub(r"`(\w+)`", lambda name: f"`{camel(name[1])}`", html.escape(doc, quote=False))
    text = re.sub(r"`([^`]*)`", r"<c>\1</c>", text)
    lines = textwrap.wrap(f"<summary>{text}</summary>", 88, break_long_words=False)
    return [f"/// {line}" for line in lines] if doc else []


def block(head: str, body: list[str]) -> list[str]:
    while body and not body[-1]:
        body = body[:-1]
    return [head, "{", *[f"    {line}" if line else "" for line in body], "}", ""]
