title: Can anyone come home from the Vale?
about: >-
  Outside a tainted area taint fades by 1 a day, and as written, losing the last point dissolves the character.
  Three scouts spend eight weeks in the Vale of Tears and a month at home. One goes home to a black mirror, where
  taint does not fade. The variant turns the rule off.
use: [midnight]
characters: 200_000

params:
  weeks_in_vale: { default: 8, min: 1, max: 52, about: How long the scouts stay. }

state:
  lives_by_mirror: false

population:
  scout: { level: 6, con: 12, base_will: poor_save }
  best_prepared: { level: 6, con: 12, wis: 16, base_will: good_save, uryl: 5 }
  by_a_mirror: { level: 6, con: 12, base_will: poor_save, lives_by_mirror: true }

regime:
  - name: The Vale
    for: weeks_in_vale weeks
    exposure:
      - stay_in_the_vale
  - name: Home
    for: 1 month
    exposure:
      - if: lives_by_mirror
        do: near_mirror

metrics:
  ever_tainted: { first: taint > 0 }
  worst_taint: { peak: taint }

expect:
  - scout.dissolved between 98.5% and 99.5%
  # Nothing beats a natural 1, so no preparation does better than this.
  - best_prepared.dissolved between 32% and 35.5%
  - by_a_mirror.dissolved < 0.1%

variants:
  rule_off: { withdrawal_kills: false }
