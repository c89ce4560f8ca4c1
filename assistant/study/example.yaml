# A study plan. Indent with spaces, and put quotes around a text that holds a colon.
title: Gestures against buttons

# Read aloud before anything is recorded. Put your ethics committee's wording here.
consent: >
  We are testing a camera assistant, and not you. It takes about forty minutes.
  Your results are kept under a pseudonym, on this computer.
  You can stop at any time, and have all of your data erased.

# Asked for one by one, besides the log itself: text, landmarks, video.
record: [text, landmarks]

# Every session starts from these.
settings:
  facing: true

practice: >
  Take a few minutes to try the gestures and the buttons. Nothing is scored.

# Each participant does every task in every condition.
conditions:
  - name: gestures
    intro: For the next tasks, use only gestures.
    settings: {controls: gestures}
  - name: buttons
    intro: For the next tasks, use only the buttons or their keys.
    settings: {controls: buttons}

tasks:
  - name: name a thing
    prompt: Find out what the thing in front of you is.
    expect: point
    time_limit: 120  # seconds
  - name: describe the room
    prompt: Get a description of the room.
    expect: OK sign
    time_limit: 120
  - name: magnify a label
    prompt: Make the label at least three times larger, then move to its right edge.
    expect: [pinch, two fingers]
    time_limit: 180

questionnaires:
  after_task: [SEQ]
  after_condition: [SUS, NASA-TLX]
  at_end: []
