"""Status and error phrases. Each is bundled as audio, so it is heard with no voice and no server.

After changing one, run `make assets`.
"""

ZOOM_LEVELS = (1.2, 1.5, 2, 2.5, *range(3, 17))
SPEECH_RATES = (0.75, 1, 1.25, 1.5, 2, 2.5, 3)
FILTERS = {
    "none": "Natural colours",
    "grey": "Shades of grey",
    "inverted": "Inverted colours",
    "white": "White on black",
    "yellow": "Yellow on black",
    "green": "Green on black",
    "blue": "Yellow on blue",
    "black": "Black on yellow",
    "paper": "Black on white",
}
_FINGERS = ("index", "middle", "ring", "little")

PHRASES = {
    "started": "Camera on. Point at a thing, or make an OK sign.",
    "started_facing": (
        "Camera on. It faces you, so hold things up to it. Then point, or make an OK sign."
    ),
    "started_file": "File open.",
    "started_pages": "File open. It has several pages. Page Down and Page Up turn them.",
    "stopped": "Stopped.",
    "not_started": "Press Start first.",
    "frozen": "The picture is frozen.",
    "still_frozen": "The picture is still frozen. Press Escape for the live view.",
    "locked": "The picture is frozen until you press Freeze again.",
    "live": "Live view.",
    "reset": "Live view, no zoom.",
    "zoom_1": "No zoom.",
    **{f"zoom_{level}": f"Zoom {level} times." for level in ZOOM_LEVELS},
    "zoom_first": "Zoom in first, then move the picture.",
    "edge": "Edge of the picture.",
    "finger_outside": "Your fingertip is out of view. Move your hand toward the middle.",
    "looking": "I am still looking.",
    "nothing_said": "There is nothing to repeat.",
    "nothing_read": "Nothing is being read.",
    "nothing_paused": "There is nothing to pause.",
    "paused": "Paused.",
    "end_of_page": "End of the page. Press Page Down for the next one.",
    "first_page": "This is the first page.",
    "last_page": "This is the last page.",
    "text_copied": "The text is copied.",
    "text_saved": "The text is in your downloads.",
    "copy_failed": "This browser would not copy the text. You can save it.",
    "end_of_text": "End of the text.",
    "type_first": "Type some words in the box first.",
    "search_ended": "I have stopped looking.",
    "scanning": (
        "Looking for a code. Turn the packet slowly. The beeps get faster as one comes into view."
    ),
    "light_tone": "The tone rises with the light. Press Quiet to stop it.",
    "teach_code": "Show me the code. The beeps get faster as it comes into view.",
    "products_online": "The number of each product is now sent to Open Food Facts.",
    "downloading": "Downloading the models that name and describe things. Zoom works already.",
    **{f"progress_{share}": f"{share} percent downloaded." for share in (25, 50, 75)},
    "preparing": "Preparing the models. This happens only once.",
    "ready": "Ready to name and describe things.",
    "not_ready": "I cannot answer yet. The models are still loading.",
    "models_failed": (
        "The models could not be fetched. Check the internet and the disk space, then press Retry."
    ),
    "answer_failed": "Something went wrong with that answer. Please try again.",
    "voice_failed": "The voice is not working. The answer is on the screen.",
    "google_voice": "This voice sends the words of each answer to Google.",
    "google_failed": "Google's voice is not available. Using the local voice.",
    "camera_denied": (
        "The camera is blocked. Allow it in the browser's address bar, then press Start."
    ),
    "camera_missing": "No camera was found. Plug one in, open a photo or video, or try the sample.",
    "camera_busy": (
        "The camera could not start. Close other programs that use it, then press Start."
    ),
    "camera_lost": "The camera has stopped. Check its cable. I will keep trying.",
    "bad_file": "That file could not be opened.",
    "bad_frame": "A picture from the camera could not be read.",
    "server_lost": "The connection to hand lens is lost. Check that it is still running.",
    "page_outdated": "This page is out of date. Please load it again.",
    "too_many": "Hand lens is open in too many tabs. Close one of them.",
    "server_back": "Connected again. Live view, no zoom.",
    "link_refused": "This link no longer works. Scan the code on the computer again.",
    "too_fast": "The camera is sending pictures too fast. Some are left out.",
    "insecure": "The camera needs a secure link. Scan the code that the computer shows.",
    "reloaded": "The page was loaded again. The camera is on.",
    "camera_back": "The camera is working again.",
    "camera_changed": "The chosen camera is missing. I am using another.",
    "hidden": "The page is hidden, so I have stopped looking.",
    "shown": "The page is back. I am looking again.",
    "turned": "The picture has turned.",
    "choose_voice": (
        "How should I speak? To keep this voice, press Enter, or touch the top button."
    ),
    "voice_chosen": "This is how I will speak.",
    "no_browser_voice": "The browser's voice is not working. I am using my own.",
    "torch_on": "The torch is on.",
    "torch_off": "The torch is off.",
    "torch_failed": "This camera has no torch that I can use.",
    "worn_on": "Touches are now ignored. To end this, press Unlock, and then Yes.",
    "worn_off": "Touches work again.",
    "please_wait": "Please wait. The buttons work again when the next task starts.",
    "session_over": "This session is over, or is open in another window. Please ask the tester.",
    "log_failed": "The log cannot be stored. The disk may be full. Please tell the tester.",
    "log_back": "The log is being stored again.",
    "gestures_only": "Please use gestures for this task.",
    "captioner_failed": "Describing is not working. The rest still works. Press Retry.",
    "namer_failed": "Naming and finding are not working. The rest still works. Press Retry.",
    "reader_failed": "Reading is not working. The rest still works. Press Retry.",
    "hands_failed": "Following your hand is not working. The buttons still work.",
    "gesture_failed": "That gesture is not working. The others still work.",
    "command_failed": "That did not work. The rest still works.",
    **{f"rate_{rate}": f"The speed is {rate}." for rate in SPEECH_RATES},
    **{f"filter_{name}": f"The picture is in {label.lower()}." for name, label in FILTERS.items()},
    # Help to aim.
    **{f"aim_{way}": f"Move your hand {way}." for way in ("left", "right", "up", "down")},
    "aim_closer": "Bring your hand closer to the camera.",
    "aim_further": "Move your hand away from the camera.",
    "aim_still": "Hold your finger still.",
    "aim_dark": "It is too dark. Turn on a light, or uncover the camera.",
    "aim_no_hand": "I cannot see a hand. Hold one in front of the camera, a forearm away.",
    # Help to frame a page. The move comes first, since the next direction may cut in.
    "camera_left": "Move left. Left edge cut off.",
    "camera_right": "Move right. Right edge cut off.",
    "camera_up": "Move toward the top. Top edge cut off.",
    "camera_down": "Move toward the bottom. Bottom edge cut off.",
    "camera_further": "Move back from the page.",
    "camera_closer": "Move closer to the page.",
    "sheet_left": "Move the page left. Right edge cut off.",
    "sheet_right": "Move the page right. Left edge cut off.",
    "sheet_up": "Move the page up. Bottom edge cut off.",
    "sheet_down": "Move the page down. Top edge cut off.",
    "sheet_further": "Move the page away from the camera.",
    "sheet_closer": "Bring the page closer to the camera.",
    "sheet_whole": "Hold still.",
    "sheet_lost": "I have lost the page. Go back a little.",
    "sheet_partial": "I cannot see the whole page. I will read what is in view.",
    "keep_turning": "Keep turning it slowly. Hold it still to hear more.",
    # The tutorial.
    "tutorial": "This is the tutorial. Press Forward to skip a step, or Quiet to leave.",
    "lesson_point": "To point, hold out your index finger, and curl the others. Try it now.",
    "learnt_point": "Good. Point and hold still, and I say what is at your fingertip.",
    "lesson_loupe": (
        "Now the OK sign. Make a ring with your thumb and index finger."
        " Keep the other three straight."
    ),
    "learnt_loupe": "Good. Make that sign, and I describe the scene.",
    "lesson_pinch": (
        "Now the pinch. Curl your last three fingers."
        " Then move your thumb and index finger apart and together."
    ),
    "learnt_pinch": "Good. Apart makes the picture larger, and together makes it smaller.",
    "lesson_drag": "Now two fingers. Hold out the index and the middle, and slide them aside.",
    "learnt_drag": "Good. That moves the picture.",
    "move_pinch": "The shape is right. Now open and close the gap.",
    "move_drag": "The shape is right. Now slide your hand to one side.",
    "lesson_left": "Let us leave that one for now. A button can do the same.",
    "tutorial_end": "That is the end of the tutorial.",
    **{f"finger_{finger}_0": f"Curl your {finger} finger." for finger in _FINGERS},
    **{f"finger_{finger}_1": f"Straighten your {finger} finger." for finger in _FINGERS},
    "finger_thumb_0": "Fold your thumb in.",
    "finger_thumb_1": "Move your thumb away from your hand.",
    "finger_thumb_on_index_1": "Touch your thumb to the tip of your index finger.",
    "finger_turn": "Turn your hand a little, so that the camera can see each finger.",
    "needs_landmarks": "That needs the default hand model.",
    "pointer": (
        "Pointer mode. Move an open hand to move the pointer. Point left to click, and right to"
        " right click. Hold a fist to leave."
    ),
    "pointer_on": "The pointer is on.",
    "pointer_off": "The pointer is off. Keep the fist to leave, or open your hand to go on.",
    "teach_pose": (
        "Hold your new gesture in front of the camera. Keep its shape, and turn it a little,"
        " until the ticking stops."
    ),
    "teach_unsteady": "The shape kept changing, so I have not learnt it. Please try again.",
    "teach_thing": (
        "Put the thing in front of the middle of the camera, a forearm away, or point at it."
        " Hold still for the click."
    ),
    "teach_view_2": "That is one. Now turn it a little, and hold still.",
    "teach_view_3": "That is two. Turn it once more, or bring it closer.",
    "profile_failed": "That could not be saved. It will last only until you stop.",
    "profile_damaged": "Your profile cannot be read, so I do not know what you have taught me.",
    "profile_saved": "That is saved.",
    "profile_exported": "The profile is in your downloads.",
    "profile_deleted": "The profile is deleted.",
    "fit": "I will fit the gestures to your hand. Each part starts with a click.",
    "fit_tap": "Tap your index finger on your thumb, as wide and as fast as is comfortable.",
    "fit_open": "Now open and close your whole hand, again and again.",
    "fit_still": "Now point, and hold as still as you can.",
    "fit_failed": "I did not see your fingers move, so nothing has changed. Please try again.",
    "activity_left": "Stopped. Your gestures work again.",
    "activity_abandoned": "I have not seen your hand for a minute, so I have stopped.",
}
# These tell of something lost, replaced or sent away, so they are said again if they are cut off.
WARNINGS = {
    "no_browser_voice",
    "google_voice",
    "google_failed",
    "products_online",
    "log_failed",
    "profile_failed",
    "profile_damaged",
    "models_failed",
    "captioner_failed",
    "namer_failed",
    "reader_failed",
    "hands_failed",
    "gesture_failed",
    "camera_changed",
}


def zoom_phrase(zoom: float) -> str:
    if zoom <= 1:
        return "zoom_1"
    return f"zoom_{min(ZOOM_LEVELS, key=lambda level: abs(level - zoom))}"
