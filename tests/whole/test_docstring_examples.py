"""The examples in the API reference give what they show."""

import doctest

import handrank
from handrank import formats, table

PUBLIC = {
    name: getattr(module, name) for module in (handrank, table, formats) for name in module.__all__
}


def test_examples_in_docstrings():
    finder, runner = doctest.DocTestFinder(), doctest.DocTestRunner()
    results = [
        runner.run(docstring)
        for name, value in PUBLIC.items()
        if callable(value)
        for docstring in finder.find(value, name, module=False, globs=PUBLIC)
        if docstring.examples
    ]
    assert results
    assert not any(result.failed for result in results)
