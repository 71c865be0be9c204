title: How much does Con buy a dying character?
about: >-
  A last blow drops a character from 1 hit point, and nobody comes to help. Under the house rule each +1 of Con moves
  death 2 hit points further off. The variant is the plain rule, with death at -10 for all.
use: [dying]
clock: round
characters: 200_000

params:
  last_blow: { default: 2d6, about: The damage of the blow. }

population:
  hero:
    each: { con: [6, 8, 10, 12, 14, 16, 18] }
    hp: 1

on:
  start: damage(last_blow)

regime:
  - name: Bleeding
    for: 20 rounds

metrics:
  stable: { chance: stable }
  awake: { chance: conscious and not dead, about: Still conscious at the end. }

expect:
  - hero[10].dead between 65% and 69%
  - hero[18].dead between 27% and 31%
  - hero[6].dead between 79% and 83%

variants:
  plain_rule: { awake_per_con: 0, alive_per_con: 0, frail_per_con: 0 }
