import pytest

from assistant.cli.points import parse_at, read_points
from assistant.errors import BadInput


def read(tmp_path, text):
    (tmp_path / "points.csv").write_text(text, encoding="utf-8", newline="")
    return read_points(tmp_path / "points.csv")


@pytest.mark.parametrize(
    "text",
    [
        "file,x,y\na b.jpg,10.5,20\n",
        "\ufeffFile;X;Y\r\na b.jpg;10,5;20\r\n;;\r\n",
        "My points\n\nY\tnote\t x \tFILE\n\n20\thello\t10.5\ta b.jpg",
        '"file", "x", "y"\n"a b.jpg", "10.5", "20.0"\n',
    ],
)
def test_a_table_as_people_save_it(tmp_path, text):
    assert [(place.file, place.at) for place in read(tmp_path, text)] == [("a b.jpg", (10.5, 20))]


@pytest.mark.parametrize(
    "row", ["a.jpg,ten,20", 'a.jpg,"1,234",20', "a.jpg,10", "a.jpg,10,5,20", "a.jpg,nan,1"]
)
def test_a_bad_or_ambiguous_row_is_named_and_the_next_is_kept(tmp_path, row):
    bad, good = read(tmp_path, f"file,x,y\n{row}\nb.jpg,1,2\n")
    assert "line 2" in str(bad)
    assert good.at == (1, 2)


def test_files_are_also_sought_beside_the_table(tmp_path):
    (tmp_path / "near.jpg").touch()
    assert read(tmp_path, "file,x,y\nnear.jpg,1,2")[0].path == tmp_path / "near.jpg"


def test_a_missing_header_and_a_bad_pixel_are_explained(tmp_path):
    with pytest.raises(BadInput, match="file, x and y"):
        read(tmp_path, "a.jpg,1,2\n")
    with pytest.raises(BadInput, match="320,240"):
        parse_at("12")
    assert parse_at("(3, 4.5)") == (3, 4.5)


def test_a_doubtful_thousand_and_an_empty_table_are_not_passed_over(tmp_path):
    assert "line 2" in str(read(tmp_path, "file;x;y\na.jpg;1.230;5")[0])
    with pytest.raises(BadInput, match="no rows"):
        read(tmp_path, "file,x,y")


def test_spaced_thousands_wide_digits_and_a_total_row(tmp_path):
    places = read(tmp_path, "file;x;y\na.jpg;1\xa0200,5;\uff14\uff10\nTotal;1200,5;40\n")
    assert [place.at for place in places] == [(1200.5, 40)]
