"""Measures memory over half an hour of use, and over many reconnections."""

from assistant.lab.drivers.browser import running_app
from assistant.lab.drivers.client import Client
from assistant.lab.evaluation.report import table
from benchmarks.timing import megabytes
from benchmarks.users import replay

MINUTES, RECONNECTIONS, READINGS = 30, 200, 5
WARM_UP = 60  # seconds, in which every model is used and the caches fill


def run() -> None:
    with running_app() as (address, app):
        with Client(address) as client:
            client.wait_for_models()
            replay(client, WARM_UP)
            over_time = [megabytes(app.pid)]
            rate = 0.0
            for _ in range(READINGS):
                rate += replay(client, 60 * MINUTES / READINGS) / READINGS
                over_time.append(megabytes(app.pid))
        over_visits = [megabytes(app.pid)]
        for visit in range(1, RECONNECTIONS + 1):
            with Client(address) as client:
                client.tell("start", source="camera")
                replay(client, 0.3, 13 * visit)
                client.act("describe")  # so that the client leaves while an answer is being made
            if visit % (RECONNECTIONS // READINGS) == 0:
                over_visits.append(megabytes(app.pid))
    table(
        "Memory of the server and its worker, MB",
        ["", "At first", *(f"{step / READINGS:.0%}" for step in range(1, READINGS + 1))],
        [
            [f"{MINUTES} minutes of the sample, at {rate:.0f} frames/s", *over_time],
            [f"Then {RECONNECTIONS} reconnections", *over_visits],
        ],
    )
