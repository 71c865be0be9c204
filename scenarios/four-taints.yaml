title: Four taint systems, one hazard
about: >-
  The same character meets the same DC once a week for half a year, with +4 on the save, under each of four
  sets of rules. Which system is the harshest, and which gets worse as it goes?
use: [midnight, purity_taint, lilium_taint, mutation_dice]
characters: 200_000

params:
  hazard_dc: { default: 14, min: 5, max: 30, about: The DC of the weekly save. }
  save_bonus: { default: 4, min: -5, max: 20, about: The character's Fortitude and Will. }
  hazard_weeks: { default: 26, min: 1, max: 104, about: How long it goes on. }

# Only the scores are compared, so the side effects that can end a run are off.
set:
  ill_effects: false
  dark_gifts: false

kinds:
  taint_rules: [d20_advanced, purity_and_taint, lilium, midnight]
state:
  system: d20_advanced

population:
  pc:
    each: { system: [d20_advanced, purity_and_taint, lilium, midnight] }
    base_fort: save_bonus
    base_will: save_bonus

regime:
  - for: hazard_weeks weeks
    exposure:
      - { if: system == d20_advanced, every: week, do: mutagen(hazard_dc) }
      - { if: system == purity_and_taint, every: week, do: 'targeted(tainted, hazard_dc)' }
      - { if: system == lilium, every: week, do: lilium_taint.expose(hazard_dc) }
      - { if: system == midnight, do: stay(hazard_dc) }

rules:
  any_taint:
    about: The score in whichever system the cohort uses.
    do: mutation + points[tainted] + lilium_taint.taint + midnight.taint

metrics:
  halfway: { value: any_taint, at: hazard_weeks * 7 / 2 }
  taint: { value: any_taint }

expect:
  - pc[d20_advanced].taint between 11.2 and 12.2
  - pc[purity_and_taint].taint between 11.2 and 12.2
  - pc[lilium].taint between 19.4 and 20.4
  - pc[midnight].taint between 9.3 and 10.2
