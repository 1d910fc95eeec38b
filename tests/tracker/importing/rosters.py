"""Invented rosters, written out in each of the formats that real ones come in."""

import io
import json
import zipfile
from xml.etree.ElementTree import Element, SubElement, tostring


def entry(name, *selections, type="upgrade", number=1, cost=0, profiles=(), rules=(), **more):
    costs = [{"name": " Points", "value": cost}, {"name": "CP", "value": more.pop("cp", 0)}]
    rules = [{"name": rule} for rule in rules]
    fields = {"name": name, "type": type, "number": number, "costs": costs, "rules": rules}
    return {**fields, "profiles": list(profiles), "selections": list(selections), **more}


def line(name, kind, **values):
    characteristics = [{"name": key, "$text": value} for key, value in values.items()]
    return {"name": name, "typeName": kind, "characteristics": characteristics}


def roster(*selections, total=None):
    costs = [] if total is None else [{"name": " Points", "value": total}]
    return {"name": "Test Host", "costs": costs, "forces": [{"forces": [{"selections": list(selections)}]}]}


def as_json(tree):
    return json.dumps({"roster": tree}).encode()


def as_xml(tree, schema="2.03"):
    def build(element, node):
        for key, value in node.items():
            if key == "costs" and schema == "1.15":
                element.attrib.update({"points": str(value[0]["value"])} if value else {})
            elif key == "$text":
                element.text = value if schema == "2.03" else None
                element.attrib.update({} if schema == "2.03" else {"value": value})
            elif isinstance(value, list):
                under = element
                if key == "selections" and element.tag == "force" and schema == "1.15":
                    under = SubElement(SubElement(element, "categories"), "category")
                holder = SubElement(under, key)
                for child in value:
                    build(SubElement(holder, key[:-1]), child)
            else:
                element.set(
                    {"1.15": "type", "2.01": "profileTypeName"}.get(schema, key)
                    if key == "typeName"
                    else key,
                    str(value),
                )

    root = Element("roster", xmlns="http://www.battlescribe.net/schema/rosterSchema")
    build(root, tree)
    return tostring(root, encoding="utf-8", xml_declaration=True)


def zipped(data):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("army.ros", data)
    return packed.getvalue()


GUARD = line("Guard", "Unit", M='6"', W="2", Save="4+")
HOST = roster(
    entry("Game Size", entry("Skirmish"), cp=3),
    entry(
        "Guards",
        entry("Guard", entry("Pike", number=4, cost=8), type="model", number=4, cost=40),
        entry(
            "Guard Captain",
            type="model",
            cost=25,
            profiles=[line("Guard Captain", "Unit", M='6"', W="3", Save="3+")],
        ),
        entry("Banner", cost=10),
        type="unit",
        profiles=[GUARD],
    ),
    entry("Guards", entry("Guards", number=6, cost=60), type="unit", profiles=[GUARD]),
    entry(
        "Seer",
        type="unit",
        cost=70,
        customName="Old Meg",
        profiles=[line("Seer", "Model", Move="4", Wounds="D6", Will="3")],
    ),
    entry(
        "Warlord",
        entry(
            "Warlord",
            entry("Boar", cost=10, profiles=[line("Boar", "Warrior", M="10", W="1")]),
            type="model",
            cost=50,
            profiles=[line("Warlord", "Hero", M="6", W="3")],
        ),
        entry(
            "Warband",
            entry(
                "Boar Rider",
                entry("Rider", type="model", number=3, cost=31),
                entry("Boar", profiles=[line("Boar", "Warrior", M="10", W="1")]),
                profiles=[line("Boar Rider", "Warrior", M="6", W="1")],
            ),
        ),
    ),
    entry("Spears", entry("10 Spears", type="model", number=2, cost=90), type="unit"),
    entry("Bombardment", cost=15),
    total=409,
)


def company(name, kind, **changes):
    values = {
        "Type": kind,
        "M": "6",
        "F": "3/4+",
        "S": "3",
        "D": "4(6)",
        "A": "8",
        "R": "1",
        "C": "3",
        "Mt": "-",
    }
    return line(name, "Company", **values | changes)


def leader(name, kind):
    return company(name, kind, M="", F="5/-", S="", D="", A="", R="2", C="4", Mt="2")
