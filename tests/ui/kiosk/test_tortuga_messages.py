"""What a boarding says about HP, lent dice, the Gunner's shot and the dice entered."""

from companion.games.tortuga import GAME
from tests.raid import CAPTAIN, GUNNER, MIDSHIPMAN, SURGEON, boarding
from tests.support.positions import open_position


def test_each_recovery_after_a_boarding_is_shown(kiosk):
    raid = boarding(wounds="all")
    for seat, damage in ((CAPTAIN, 2), (MIDSHIPMAN, 1), (GUNNER, 2)):
        raid[seat].health -= damage
    for foe in raid.world.battle.foes:
        foe.health = 0
    raid.world.battle.foes[-1].health = 1
    open_position(kiosk, GAME, raid.then("shot block")).tap("Take the gold")
    assert "Red and Blue recover 2\xa0HP.\nYellow recovers 1\xa0HP.\nDoubloon 1 of 8 is ours." in kiosk.words


def test_healing_says_who_receives_the_die_and_the_seats_count_it(kiosk):
    raid = boarding()
    raid[GUNNER].health = 1
    open_position(kiosk, GAME, raid).tap(f"aside:{SURGEON}", f"seat:{GUNNER}")
    assert "Green heals Blue to 6\xa0HP. Blue lends Green a die." in kiosk.words
    assert "0" in kiosk.window.texts


def test_the_gunners_shot_names_its_target_and_its_cost(kiosk):
    open_position(kiosk, GAME, boarding().then("stop", "stop", "foe/1", "slash shot", "foe/2"))
    battle = kiosk.table.sight.view.battle
    assert "Gunner kills Hand\xa02, loses 2\xa0HP" in kiosk.words
    assert (battle.gunner_target, battle.pair) == (1, (SURGEON, 2))


def test_the_dice_advice_cannot_be_read_as_damage_or_as_a_player(kiosk):
    open_position(kiosk, GAME, boarding())
    assert {"Red attacks Hand\xa01", "Roll 1 orange and 1 red. Tap yours, then the foe's."} <= set(kiosk.window.texts)
    kiosk.tap("Face shot")
    assert "You rolled shot. Now the red die." in kiosk.words


def test_a_roll_that_the_kiosk_finished_says_so_and_can_be_undone(kiosk):
    raid = boarding().then("stop")
    raid[MIDSHIPMAN].unspent = 2
    open_position(kiosk, GAME, raid).tap("Face shot", "Face block", "Roll for me")
    assert "Finished by the kiosk. Undo to fix" in kiosk.words
    kiosk.tap("Undo")
    kiosk.hold("Hold to agree")
    assert (kiosk.prompt.key, kiosk.prompt.count) == ("attack", 2)
