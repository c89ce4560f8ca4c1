import pytest

from assistant.errors import BadInput
from assistant.scene.naming.vocabulary import Thing, read_vocabulary


def test_the_default_has_over_a_thousand_things_with_their_kinds():
    things = {thing.name: thing for thing in read_vocabulary()}
    assert len(things) > 1000
    assert things["mug"].kinds == ("cup", "tableware")


@pytest.mark.parametrize(
    "text",
    [
        "[home > tableware]\ncup/beaker: mug, teacup\n",
        "\ufeff# mine\r\n\r\n [Home>Tableware] \r\nCup / Beaker :MUG;  teacup,\r\n,,\r\n",
        '[home > tableware],,\n"cup/beaker: mug, teacup"\ncup: mug',
    ],
)
def test_a_list_as_people_type_it(tmp_path, text):
    (path := tmp_path / "mine.txt").write_text(text, encoding="utf-8")
    kinds = "tableware", "home"
    assert read_vocabulary(path) == [
        Thing("cup", kinds, ("beaker",)),
        Thing("mug", ("cup", *kinds)),
        Thing("teacup", ("cup", *kinds)),
    ]


@pytest.mark.parametrize(
    ("content", "cause"), [(b"a\n[oops\nb", "line 2"), (b"", "0 things"), (b"caf\xe9", "UTF-8")]
)
def test_a_mistake_is_named(tmp_path, content, cause):
    (path := tmp_path / "mine.txt").write_bytes(content)
    with pytest.raises(BadInput, match=cause):
        read_vocabulary(path)
