# A day in a dungeon under the d20 books: four encounters, a random table, spells and rests. Its twin is printed from its
# compiled model each time.
use: [combat, dying]
characters: 200_000

state:
  slots: 0
  potions: { start: 3, shared: true }

tables:
  wandering:
    roll: d6
    rows:
      quiet: 1-3
      trap: 4-5
      cache: 6

population:
  heroes:
    level: 4
    tactics: weakest_target
    members:
      fighter:
        {
          str: 17,
          con: 14,
          max_hp: 38,
          base_attack: 4,
          armour: banded_mail,
          shield: heavy_shield,
          wields: longsword,
        }
      cleric:
        {
          str: 12,
          wis: 16,
          max_hp: 28,
          base_attack: 3,
          armour: breastplate,
          wields: heavy_mace,
          heal_ranks: 5,
          daily_cures: 6,
        }
      rogue:
        dex: 18
        max_hp: 22
        base_attack: 3
        armour: studded_leather
        wields: rapier
        grip: finesse
        replace:
          weapon_damage: original() + (if any(e.flat_footed for e in enemies) then 2d6 else 0)
      wizard:
        dex: 14
        max_hp: 16
        base_attack: 2
        slots: 6
        wields: light_crossbow
        replace:
          take_turn: |
            if slots > 0 and count(e.standing for e in enemies) >= 3 {
              slots -= 1
              let burn = 4d4
              for e in enemies if e.standing { e.damage(if d20 + 1 >= 14 then burn / 2 else burn) }
            } else if slots > 2 and enemy_stands {
              slots -= 1
              pick e in enemies if e.standing by lowest e.hp { e.damage(2d4 + 2) }
            } else { original() }

foes:
  goblin: { dex: 13, con: 12, max_hp: 1d8 + 1, base_ac: 14, to_hit: 2, weapon: 1d6 }
  orc: { con: 12, max_hp: 1d8 + 1, base_ac: 13, to_hit: 4, weapon: 2d4 + 4, threatens_on: 18 }
  wolf:
    { dex: 15, con: 15, max_hp: 2d8 + 4, base_ac: 12, to_hit: 3, weapon: 1d6 + 1, tactics: softest_target }
  ogre: { con: 15, max_hp: 4d8 + 11, base_ac: 16, initiative_bonus: -1, to_hit: 8, weapon: 2d8 + 7 }

rules:
  explore: |
    let found = roll(wandering)
    if found == trap { pick m in party { m.damage(1d6) } }
    if found == cache { potions += 1 }
  breather: |
    if standing and hp * 2 < max_hp and potions > 0 {
      potions -= 1
      heal_by_magic(1d8 + 1)
    }

regime:
  - for: 1 day
    exposure:
      - { against: { goblin: 1d4 + 2 }, once: whole_fight }
      - breather
      - once: explore
      - { against: { orc: 3, wolf: 1d2 }, once: whole_fight }
      - patch_up
      - { chance: 50%, against: { wolf: 3 }, once: whole_fight }
      - breather
      - { against: { ogre: 1, goblin: 2 }, once: whole_fight }
      - patch_up

metrics:
  rounds: { value: rounds_fought }
  potions_left: { value: potions }
  hp: { value: hp, among: not dead }
