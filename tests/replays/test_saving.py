"""Saving, loading and the key file."""

import os
import stat

import pytest
from tables.ten_zones import fought, scenario

from affray.engine import Fight
from affray.events import BadInput, BadLog
from affray.replays import TornLog, load, save, verify


@pytest.fixture(params=["fight.affray", "fight.jsonl"])
def path(request, tmp_path):
    return tmp_path / request.param


@pytest.fixture
def key(path):
    return path.with_name(path.name + ".key")


def test_a_loaded_fight_has_the_same_state_and_head(path):
    save(fight := fought(), path)
    assert (load(path).state, load(path).head) == (fight.state, fight.head)
    assert path.read_bytes().startswith(b"{") == (path.suffix == ".jsonl")
    assert os.listdir(path.parent) == [path.name]


def test_a_log_is_known_by_its_content_and_not_its_name(path):
    save(fight := fought(), path)
    assert load(path.rename(path.with_name("fight.txt"))).head == fight.head


def test_a_fight_saved_after_any_commit_goes_on_to_the_same_log(path):
    whole = fought()
    fight = Fight.start(whole.scenario, seed=1)
    while not fight.over:
        save(fight, path)
        assert load(path).play_out().head == whole.head
        fight.submit(fight.suggest())


def test_an_unfinished_fights_secret_is_in_a_private_file_until_the_end(path, key):
    key.write_text("ab" * 32)
    key.chmod(0o644)
    save(fight := Fight.start(scenario()), path)
    secret = fight.unrevealed_secret()
    assert (key.read_text(), stat.S_IMODE(key.stat().st_mode)) == (f"{secret.hex()}\n", 0o600)
    assert secret not in path.read_bytes()
    assert secret.hex().encode() not in path.read_bytes()
    save(load(path).play_out(), path)
    assert load(path).head == fight.play_out().head
    assert (verify(path).dice, key.exists()) == ("ok", False)


def test_a_key_that_an_editor_saved_again_still_works(path, key):
    save(fight := Fight.start(scenario()), path)
    key.write_bytes(key.read_text().upper().replace("\n", "\r\n").encode("utf-16"))
    assert load(path).unrevealed_secret() == fight.unrevealed_secret()


@pytest.mark.parametrize("content", [None, b"", b"\xff\xff", b"00" * 32])
def test_without_its_key_a_fight_goes_on_under_a_new_commitment(path, key, content):
    save(Fight.start(scenario()), path)
    key.unlink() if content is None else key.write_bytes(content)
    fight = load(path).play_out()
    assert fight.commits[1].events[0].kind == "dice-committed"
    report = verify(fight.log)
    assert (report.ok, report.dice, report.counts["new_commitments"]) == (True, "unchecked", 1)
    assert "2 dice was never revealed" in report.why["dice"]


def test_a_seeded_fight_needs_no_key(path, key):
    save(Fight.start(scenario(), seed=1), path)
    assert not key.exists()


def test_a_failed_save_changes_neither_log_nor_key(path, key, monkeypatch):
    save(Fight.start(scenario()), path)
    before, room = (path.read_bytes(), key.read_bytes()), [1]

    def fills_up(_):
        if not room:
            raise OSError(28, "No space left on device")
        room.pop()

    monkeypatch.setattr(os, "fsync", fills_up)
    with pytest.raises(BadInput, match="No space left"):
        save(Fight.start(scenario()), path)
    assert (path.read_bytes(), key.read_bytes()) == before


def test_a_torn_log_opens_what_is_whole_with_a_warning_and_fails_verify(path):
    save(fight := fought(), path)
    path.write_bytes(path.read_bytes()[:-9])
    with pytest.warns(TornLog, match=f"ends inside commit {len(fight.commits)}"):
        opened = load(path)
    assert (opened.over, opened.commits) == (False, fight.commits[:-1])
    assert opened.play_out().head == fight.head
    assert verify(path).integrity == "failed"


def test_a_damaged_log_is_not_opened(path):
    save(fought(title="duel"), path)
    path.write_bytes(path.read_bytes().replace(b"duel", b"dual"))
    with pytest.raises(BadLog, match=f"{path.name}: the header: its hash"):
        load(path)


def test_a_key_file_that_is_no_fights_is_neither_removed_nor_replaced(tmp_path):
    other = tmp_path / "server.key"
    other.write_text("-----BEGIN PRIVATE KEY-----")
    fight = Fight.start(scenario())
    with pytest.raises(BadInput, match="not a fight's key"):
        save(fight, tmp_path / "server")
    save(fight.play_out(), tmp_path / "server")
    assert other.read_text() == "-----BEGIN PRIVATE KEY-----"
