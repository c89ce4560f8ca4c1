import asyncio
import threading

from assistant.events import Say
from ui.live.voice import Voice

LONG = Say(1, "Stir well, then leave it to stand. " * 30)


def test_a_long_text_gives_way_to_another_user_and_stops_when_cancelled():
    made, lock = [], threading.Lock()

    def local(words):
        with lock:
            made.append(words)
        return b"RIFF"

    async def scene():
        first, second = (Voice(local, print) for _ in range(2))
        long = first.sounds_of(LONG, "local")
        assert (await anext(long)).more
        assert [audio.more async for audio in second.sounds_of(Say(2, "5 mg"), "local")] == [False]
        await long.aclose()

    asyncio.run(scene())
    assert made == ["Stir well, then leave it to stand.", "five milligrams"]
