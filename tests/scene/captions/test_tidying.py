import pytest
from hypothesis import given
from hypothesis import strategies as st

from assistant.scene.captions.tidying import cut_at, tidy


@pytest.mark.parametrize(
    ("written", "heard"),
    [
        (" A hand is pointing to a red mug.", "A red mug."),
        (" A person's hand holding up a can of soup.", "A can of soup."),
        (" A hand and a laptop on a desk.", "A laptop on a desk."),
        (" A remote control in someone's hand.", "A remote control."),
        (" A man making an OK sign in a kitchen.", "A man in a kitchen."),
        (" A close-up of a finger.", ""),
        (" A bottle of hand sanitizer.", "A bottle of hand sanitizer."),
        (" A woman holding an umbrella.", "A woman holding an umbrella."),
        ("In this image we can see a dog. Overall, it is calm.", "A dog."),
        (" A cat. A cat. A lamp on the left.", "A cat. A lamp."),
        (" A lamp to the right of a bed.", "A lamp beside a bed."),
        (" A room with a TV.", "A room with a TV."),
        (" Three cats on a bed.", "Some cats on a bed."),
        (" A traffic light is green.", "A traffic light."),
        (" A stove that is turned off.", "A stove."),
        (" A pad, with a little pink pee pee pee pee.", "A pad."),
        (" A desk with a pen and a pen and a pen.", "A desk with a pen."),
    ],
)
def test_hands_filler_and_sides_are_removed(written, heard):
    assert " ".join(tidy(written, True, lambda: "OK")[0]) == heard


def test_an_unfinished_sentence_is_dropped_or_cut_back():
    assert tidy("A dog. It is sitting on", False, str)[0] == ["A dog."]
    assert tidy("A dog on a rug, with a", False, str)[0] == ["A dog on a rug."]


@pytest.mark.parametrize(
    ("written", "printed", "heard"),
    [
        ('A sign that says "Fire exit".', "FIRE EXIT", 'A sign that says "Fire exit".'),
        ('A sign that says "Fire exit".', "Toilets", "A sign."),
        ('A disc with a shiny label that says "Hits".', "", "A disc."),
        ("A clock shows that it is 12:00.", "", "A clock."),
        ("A box of Aspirin on a shelf.", "", "A box."),
        ("A phone showing the time as 12:00.", "9:41", "A phone."),
        ("A box with 50 mg tablets.", "500 mg tablets", "A box."),
        ("A box with 50 mg tablets.", "50 ml", "A box."),
        ("A box with 5 mg tablets.", "2.5 mg", "A box."),
        ("A box with 50 mg tablets.", "ATENOLOL 50MG", "A box with 50 mg tablets."),
        ("A can of Cola.", "CHOCOLATE", "A can."),
        ("A plane with the number n2456.", "", "A plane."),
    ],
)
def test_print_is_repeated_only_when_it_is_really_there(written, printed, heard):
    assert tidy(written, True, lambda: printed) == ([heard], heard != written)


@pytest.mark.parametrize(
    ("sentence", "word", "left"),
    [
        ("A table with a vase and a dog.", "dog", "A table with a vase."),
        ("A man holding a can of soup.", "man", "A can of soup."),
        ("A pair of white socks on a table.", "socks", ""),
        ("A baby's bottom on a table.", "baby", ""),
    ],
)
def test_a_thing_that_is_not_there_is_cut_out(sentence, word, left):
    assert cut_at(sentence, sentence.index(word)) == left


@given(st.text(' .,"Aabhnd1\n', max_size=40), st.booleans())
def test_only_whole_sentences_come_out(text, finished):
    assert all(sentence.rstrip('"')[-1] in ".!?" for sentence in tidy(text, finished, str)[0])
