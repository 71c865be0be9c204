title: The Lilium spiral, by level
about: >-
  Every point of taint makes the next save harder. At what level can a character with a good Fortitude save
  spend a month in a tainted place and come out whole?
use: [lilium_taint]
characters: 200_000

params:
  place_dc: { default: 15, min: 5, max: 30, about: The taint score of the place. }
  days_inside: { default: 30, min: 1, max: 120, about: How long the character stays. }

population:
  pc:
    each: { level: [1, 4, 8, 12, 16, 20] }
    con: 14
    base_fort: good_save
    base_will: poor_save

regime:
  - for: days_inside days
    exposure:
      - expose(place_dc)

metrics:
  taint: { value: taint }
  spiralled: { chance: taint >= con, about: Taint has caught up with Constitution. }
  mad: { chance: disorders > 0, about: Has a lasting disorder. }

expect:
  - pc[4].spiralled > 95%
  - pc[12].spiralled between 42% and 52%
  - pc[20].spiralled < 1%
  - pc[*].dead < 2%

variants:
  no_spiral: { taint_save_penalty: 0 }
