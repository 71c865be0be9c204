title: What does greedy channeling buy, and what does it cost?
about: >-
  Four channelers with a small taint pool face six hard weeks in the Vale of Tears. The abstinent never spend taint.
  The careful spend it when energy is gone and the greedy spend it first, both keeping a point back. The reckless are
  as the careful, but spend the last point too.
use: [midnight]
characters: 200_000

params:
  spells_wanted: { default: 1d6, about: Spells of level 2 that a day calls for. }
  weeks_in_vale: { default: 6, min: 1, max: 26, about: How long they stay. }

population:
  abstinent: { level: 6, base_will: 7, magecraft: true, max_energy: 8, taint: 3, casting: energy_only }
  careful: { level: 6, base_will: 7, magecraft: true, max_energy: 8, taint: 3, casting: energy_first }
  greedy: { level: 6, base_will: 7, magecraft: true, max_energy: 8, taint: 3, casting: taint_first }
  reckless: { level: 6, base_will: 7, magecraft: true, max_energy: 8, taint: 3, casting: to_the_last }

regime:
  - name: The Vale
    for: weeks_in_vale weeks
    exposure:
      - stay_in_the_vale

casting:
  energy_only:
    times: spells_wanted
    priority:
      - { if: energy >= 2, do: cast(2) }
  energy_first:
    times: spells_wanted
    priority:
      - { if: energy >= 2, do: cast(2) }
      - { if: taint_points > 2, do: 'cast(2, taint_paid = 2)' }
  taint_first:
    times: spells_wanted
    priority:
      - { if: taint_points > 2, do: 'cast(2, taint_paid = 2)' }
      - { if: energy >= 2, do: cast(2) }
  to_the_last:
    times: spells_wanted
    priority:
      - { if: energy >= 2, do: cast(2) }
      - { if: taint_points >= 2, do: 'cast(2, taint_paid = 2)' }

metrics:
  spells: { count: cast, about: Spells cast in all. }
  taint: { value: taint }
  corrupted: { chance: corrupted }

expect:
  - abstinent.corrupted < 0.5%
  - careful.corrupted between 23% and 30%
  - greedy.corrupted > 95%
  # Greed does not even buy more spells: too many are consumed first.
  - careful.spells > greedy.spells
  - greedy.spells > abstinent.spells
  - reckless.dissolved between 70% and 77%
