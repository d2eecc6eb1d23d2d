"""C# for the header's enums and structs."""

import os

from header import Declaration, Header, Variable
from spelling import (CALLBACKS, HANDLES, LEFT_OUT, LENT_POSE, block, camel, escaped, is_count,
                      is_plain, managed, native, pascal, summary)


def enum(declared: Declaration) -> list[str]:
    shared = os.path.commonprefix([member.name for member in declared.members])
    body = []
    for member in declared.members:
        name = member.name[shared.rindex("_") + 1:].removeprefix("ERROR_")
        body += [*summary(member.doc), pascal(name) + ","]
    return summary(declared.doc) + block(f"public enum {managed(declared.name)}", body)


def layout(declared: Declaration) -> str:
    return f'[StructLayout(LayoutKind.Sequential), NativeType("{declared.name}")]'


def plain(declared: Declaration) -> list[str]:
    name = managed(declared.name)
    members = [(managed(f.base), pascal(f.name), camel(f.name)) for f in declared.members]
    body = []
    for member in declared.members:
        body += [*summary(member.doc), f"public {managed(member.base)} {pascal(member.name)};"]
    parameters = ", ".join(f"{kind} {parameter}" for kind, _, parameter in members)
    sets = [f"{field} = {parameter};" for _, field, parameter in members]
    equal = " && ".join(f"{field} == other.{field}" for _, field, _ in members)
    body += [
        "", *block(f"public {name}({parameters})", sets),
        f"public static bool operator ==({name} a, {name} b) => a.Equals(b);",
        f"public static bool operator !=({name} a, {name} b) => !a.Equals(b);",
        f"public readonly bool Equals({name} other) => {equal};",
        f"public override readonly bool Equals(object? obj) => obj is {name} it && this == it;",
        "public override readonly int GetHashCode() => "
        f"HashCode.Combine({', '.join(field for _, field, _ in members)});",
        "public override readonly string ToString() => FormattableString.Invariant("
        f"$\"({', '.join('{' + field + '}' for _, field, _ in members)})\");",
    ]
    head = f"public partial struct {name} : IEquatable<{name}>"
    return [*summary(declared.doc), layout(declared), *block(head, body)]


def mirror(header: Header, declared: Declaration) -> list[str]:
    body = [
        f"public fixed byte {f.name}{f.type[f.type.index('['):]};" if "[" in f.type
        else f"public {native(header, f)} {escaped(f.name)};"
        for f in declared.members
    ]
    return [layout(declared), *block(f"internal unsafe struct {declared.name}", body)]


class Member:
    """A field as C# shows it: with the `has_` before it or the count after it folded in."""

    def __init__(self, header: Header, fields: list[Variable], index: int) -> None:
        self.field = field = fields[index]
        self.name = pascal(field.name)
        self.plain = is_plain(header, field.base)
        self.optional = fields[index - 1].name == f"has_{field.name}"
        self.count = next((f.name for f in fields[index + 1:index + 2] if is_count(f)), "")
        self.at = f"c.{escaped(field.name)}"

    def type(self, result: bool) -> str:
        item = managed(self.field.base)
        if self.count:
            return f"ReadOnlyMemory<{item}>" if result else f"{item}[]?"
        return item + ("?" if self.optional or (self.field.stars and not result) else "")

    def writes(self) -> list[str]:
        base, name, at = self.field.base, self.name, self.at
        if self.optional:
            return [f"c.has_{self.field.name} = Native.Flag({name}.HasValue);",
                    f"{at} = {name}.GetValueOrDefault();"]
        if self.count:
            count = f"c.{self.count} = (nuint)({name}?.Length ?? 0);"
            if self.plain or base == "char":
                return [count, f"{at} = scratch.List({name});"]
            return [count, f"{at} = scratch.Room<{base}>({name});",
                    f"for (int i = 0; i < (int)c.{self.count}; ++i) "
                    f"{at}[i] = Scratch.Item({name}!, i).ToNative(ref scratch);"]
        if base == "char":
            return [f"{at} = scratch.Text({name});"]
        if base in HANDLES:
            return [f"{at} = {name}?.Handle.DangerousGetHandle() ?? IntPtr.Zero;"]
        if base in CALLBACKS:
            return [f"{at} = scratch.Lend({name});"]
        if self.field.stars:
            return [f"{at} = {name} is null ? null : scratch.Keep({name}.ToNative(ref scratch));"]
        if base == "rp_bool":
            return [f"{at} = Native.Flag({name});"]
        return [f"{at} = {name};" if self.plain else f"{at} = {name}.ToNative(ref scratch);"]

    def read(self) -> str:
        if self.count:
            value = f"results.List({self.at}, c.{self.count})"
        elif self.field.base == "char":
            value = f"results.Text({self.at})"
        elif self.field.base == "rp_bool":
            value = f"{self.at} != 0"
        else:
            value = self.at if self.plain else f"new {managed(self.field.base)}({self.at}, results)"
        return f"{self.name} = " + (
            f"c.has_{self.field.name} != 0 ? {value} : null;" if self.optional else f"{value};")


def members_of(header: Header, declared: Declaration) -> list[Member]:
    return [
        Member(header, declared.members, index) for index, f in enumerate(declared.members)
        if f.type != "size_t" and not f.name.startswith("has_") and f.base not in LEFT_OUT
    ]


def is_definition(declared: Declaration) -> bool:
    return declared.members[0].name == "struct_size"


def given_types(header: Header) -> set[str]:
    """The structs that a caller fills in."""
    definitions = [struct for struct in header.structs.values() if is_definition(struct)]
    return {s.name for s in definitions} | {f.base for s in definitions for f in s.members}


def converted(header: Header, declared: Declaration) -> list[str]:
    """A definition is a class, made with its defaults. The rest are structs."""
    name, members = managed(declared.name), members_of(header, declared)
    given, definition = declared.name in given_types(header), is_definition(declared)
    body = []
    for member in members:
        access = "public" if given else "public readonly"
        body += [*summary(member.field.doc), f"{access} {member.type(not given)} {member.name};"]
    body.append("")
    if definition:
        defaults = f'Native.Defaults<{declared.name}>("{declared.name}")'
        body += [f"public {name}() : this({defaults}) {{ }}", ""]
        body += block(f"internal {name}({declared.name} c)", [
            m.read() for m in members
            if not m.optional and not m.field.stars and (m.plain or m.field.base == "rp_bool")])
    if not given or declared.name == "rp_data_entry":
        body += block(f"internal {name}({declared.name} c, Results results)",
                      [member.read() for member in members])
    if given:
        size = [f"c.struct_size = (nuint)sizeof({declared.name});"] if definition else []
        body += block(f"internal {declared.name} ToNative(ref Scratch scratch)", [
            f"{declared.name} c = default;", *size,
            *[line for member in members for line in member.writes()], "return c;"])
    kind = "sealed unsafe class" if definition else "unsafe struct"
    head = f"public {'' if given else 'readonly '}{kind} {name}"
    return summary(declared.doc) + block(head, body)


def files(header: Header) -> dict[str, list[str]]:
    made: dict[str, list[str]] = {
        name: [] for name in ("Enums", "Values", "Definitions", "Reports", "NativeStructs")}
    for declared in header.enums.values():
        made["Enums"] += enum(declared)
    for name, declared in header.structs.items():
        if is_plain(header, name):
            made["Values"] += plain(declared)
        elif name not in [*LEFT_OUT, LENT_POSE]:
            made["NativeStructs"] += mirror(header, declared)
            if name not in CALLBACKS:
                file = "Definitions" if name in given_types(header) else "Reports"
                made[file] += converted(header, declared)
    return made
