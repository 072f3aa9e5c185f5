"""What we add to Neo4j Browser: a style, the query library as favourites, and a tour."""

import json
import zipfile
from pathlib import Path

from jinja2 import Environment, PackageLoader

from kgcomp.files import new_file
from kgcomp.graph.queries import filled_in, read_queries

# Browser's own format: a selector, and its properties.
STYLE = {
    "node": {"diameter": "50px", "color": "#A5ABB6", "border-width": "0px", "font-size": "13px"},
    "relationship": {
        "color": "#A5ABB6",
        "shaft-width": "1px",
        "font-size": "8px",
        "padding": "3px",
        "caption": "<type>",
    }
    | {"text-color-external": "#000000", "text-color-internal": "#FFFFFF"},
    "relationship.SIMILAR_TO": {"color": "#2E8B57"},
    "relationship.SUBSTITUTE": {"color": "#D9730D"},
} | {
    f"node.{label}": {"caption": caption, "color": colour, "border-color": colour, "diameter": f"{size}px"}
    | {"text-color-internal": "#FFFFFF" if size > 30 else "#2A2C34"}
    for label, caption, colour, size in [
        ("Word", "{lemma}", "#2F6FB3", 65),
        ("Form", "{text}", "#5B93C9", 50),
        ("Sentence", "{text}", "#2E8B57", 80),
        ("Corpus", "{name}", "#1D5C3A", 80),
        ("Relation", "{name}", "#D9730D", 65),
        ("Pattern", "{signature}", "#8655B5", 80),
        ("Store", "{language}", "#4A4F58", 50),
        ("Model", "{preset}", "#B5485D", 50),
        ("RoleMap", "{role}", "#E9BFC7", 30),
        # The nodes beside a word hold its numbers, and are small and pale.
        ("WordVector", " ", "#E3D3D6", 20),
        ("Meaning", " ", "#DDE3CF", 20),
        ("Lymphocyte", " ", "#CFDDE3", 20),
    ]
}

_templates = Environment(loader=PackageLoader("kgcomp.browser", ""), autoescape=True)


def favourites() -> dict[str, str]:
    """Browser lists a favourite under its first comment."""
    return {query.name: f"// {query.name.replace('_', ' ')}\n{filled_in(query)}" for query in read_queries()}


def tour() -> str:
    return _templates.get_template("tour.html").render(queries=favourites())


def page_head() -> str:
    """What goes first in Browser's page."""
    return _templates.get_template("head.html").render(style_json=json.dumps(STYLE), favourites=favourites())


def write_files(folder: Path) -> list[Path]:
    folder.mkdir(parents=True, exist_ok=True)
    paths = [folder / "kgcomp.grass", folder / "kgcomp-favourites.zip"]
    with new_file(paths[0], overwrite=True) as file:
        for selector, rules in STYLE.items():
            lines = (f"  {name}: {repr(value) if name == 'caption' else value};\n" for name, value in rules.items())
            file.write(f"{selector} {{\n{''.join(lines)}}}\n".encode())
    with new_file(paths[1], overwrite=True) as file, zipfile.ZipFile(file, "w") as archive:
        for name, text in favourites().items():
            archive.writestr(f"kgcomp/{name}.cypher", text)
    return paths
