from searchlab.core.playback import END, Playback


def playback_of(length):
    playback = Playback()
    playback.set_length(length)
    return playback


def test_a_gesture_is_undone_and_redone_as_one():
    playback, drag = playback_of(100), object()
    playback.step_by(1)
    for step in (10, 20, 30):
        playback.seek(step, drag)
    playback.history.undo()
    assert (playback.step, playback.history.undo_name) == (1, "step forward")
    playback.history.redo()
    assert (playback.step, playback.history.redo_name) == (30, None)


def test_a_new_command_forgets_what_was_undone():
    playback = playback_of(100)
    playback.seek(50)
    playback.history.undo()
    playback.step_by(1)
    assert playback.history.redo_name is None


def test_a_step_that_goes_nowhere_is_no_command():
    playback = playback_of(5)
    playback.step_by(-1)
    assert playback.history.undo_name is None


def test_any_search_plays_in_ten_seconds_as_one_command():
    for length in (50, 5_000_000):
        playback, frames = playback_of(length), 0
        playback.toggle()
        while playback.playing:
            playback.tick(1 / 60)
            frames += 1
        assert 599 <= frames <= 601
        playback.history.undo()
        assert (playback.step, playback.history.undo_name) == (0, None)


def test_the_slowest_speed_is_one_step_a_second():
    playback = playback_of(500)
    playback.set_speed(1)
    playback.toggle()
    for _ in range(14):
        playback.tick(0.25)
    assert playback.step == 3


def test_playing_that_starts_by_itself_leaves_nothing_to_undo():
    playback = playback_of(100)
    playback.jump(0, playing=True)
    playback.tick(2)
    assert (playback.step, playback.history.undo_name) == (20, None)


def test_the_end_stays_the_end_and_play_starts_over_from_it():
    playback = playback_of(10)
    playback.seek(END)
    playback.set_length(70)
    assert playback.step == 70
    playback.toggle()
    assert (playback.step, playback.playing) == (0, True)


def test_keys_pressed_before_the_steps_arrive_count():
    playback = Playback()
    playback.set_length(0, growing=True)
    playback.step_by(1)
    playback.step_by(1)
    playback.set_length(9)
    assert playback.step == 2
