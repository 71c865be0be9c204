title: Can a channeler reach level 10 by turning home in time?
about: >-
  Two years of expeditions into the Vale of Tears, with a level gained every eleven weeks. The wary turn home when
  taint runs high, and go back before it fades to nothing, which would dissolve them. The stubborn never leave.
use: [midnight]
characters: 200_000

params:
  turn_back_at: { default: 4, min: 2, max: 20, about: The taint at which the wary turn home. }
  return_at: { default: 1, min: 1, max: 10, about: The taint at which they set out again. }
  days_per_level: { default: 77, min: 7, max: 365, about: Days between levels. }

rules:
  turns_home: taint >= turn_back_at

population:
  wary:
    wis: 16
    base_will: { always: good_save }
    magecraft: true
    max_energy: 4
    casting: energy_first
  stubborn:
    wis: 16
    base_will: { always: good_save }
    magecraft: true
    max_energy: 4
    casting: energy_first
    replace:
      turns_home: false

regime:
  - for: 2 years
    phases:
      - name: Expedition
        until: turns_home
        exposure:
          - stay_in_the_vale
      - name: Home
        until: taint <= return_at
        casting: none

casting:
  energy_first:
    times: 1d6
    priority:
      - if: energy >= 1
        do: cast(1)
      - if: taint_points > 1
        do: cast(1, taint_paid = 1)

on:
  day_end: if time mod days_per_level == 0 and level < 10 { level_up }

metrics:
  level: { value: level }
  taint: { value: taint }
  corrupted: { chance: corrupted }
  level_when_corrupted: { value: level, when: corrupted }
  days_at_home: { ticks: not in_area }

expect:
  - wary.level > 9.95
  - wary.corrupted between 4% and 7.5%
  - wary.days_at_home between 15 and 23
  - stubborn.corrupted > 99%
  - stubborn.consumed between 49% and 59%

variants:
  turn_back_early: { turn_back_at: 3 }
  turn_back_late: { turn_back_at: 6 }
