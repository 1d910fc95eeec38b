from docs.page_types import TYPES, declarations


def test_the_javascripts_types_are_those_of_the_structs():
    assert TYPES.read_text("utf-8") == declarations(), "Run `make docs`."
