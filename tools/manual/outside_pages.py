"""MkDocs hooks that bring the README and the examples, which lie outside docs/, into the site.

The pages' links are written for a reader of the repository, and are redirected here.
"""

import re
from pathlib import Path

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import File, Files, InclusionLevel

ROOT = Path(__file__).resolve().parents[2]
LANGUAGES = {".py": "python", ".pyx": "cython"}


def on_files(files: Files, config: MkDocsConfig) -> Files:
    readme = (ROOT / "README.md").read_text(encoding="utf-8")
    readme = readme.replace("](docs/", "](").replace("](examples/", "](../examples/")
    files.append(File.generated(config, "index.md", content=readme))
    for path in sorted((ROOT / "examples").iterdir()):
        if path.suffix in LANGUAGES:
            code = path.read_text(encoding="utf-8")
            page = f"# `examples/{path.name}`\n\n````{LANGUAGES[path.suffix]}\n{code}````\n"
            uri = f"examples/{path.name}.md"
            files.append(
                File.generated(config, uri, content=page, inclusion=InclusionLevel.NOT_IN_NAV)
            )
    return files


def on_page_markdown(markdown: str, **_: object) -> str:
    markdown = markdown.replace("](../README.md", "](index.md")
    return re.sub(r"\]\(\.\./(examples/[\w.]+)\)", r"](\1.md)", markdown)
