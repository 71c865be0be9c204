title: Is a jade absorber worth its 100 gp?
about: >-
  A character meets tainted spells for twelve weeks, under the Purity and Taint rules. One carries jade and
  replaces it when it burns out, one carries three pieces at a time, and one pays a temple each week to remove
  what has stuck.
use: [purity_taint]

params:
  spell_dc: { default: 15, min: 5, max: 30, about: The save DC of the tainted spells. }
  spell_chance: { default: 25%, min: 0%, max: 100%, about: The chance of being a target on any day. }
  temple_fee:
    about: Gold for one remove curse, as the d20 SRD prices it.
    default: 150
    min: 0
    max: 1000
    assumed: true

state:
  pieces: { start: 0, about: Pieces of jade bought at a time. }
  visits_temple: false

population:
  unprotected: { base_will: 4 }
  jade: { base_will: 4, pieces: 1 }
  three_pieces: { base_will: 4, pieces: 3 }
  temple: { base_will: 4, visits_temple: true }

regime:
  - for: 12 weeks
    exposure:
      - if: absorber_charges[tainted] == 0
        do: carry_absorber(tainted, pieces)
      - do: targeted(tainted, spell_dc)
        chance: spell_chance
      - if: visits_temple and points[tainted] > 1
        every: week
        do: cleanse(tainted, remove_curse, 5); gold_spent += temple_fee

metrics:
  taint: { value: 'points[tainted]' }
  gold: { value: gold_spent }

expect:
  - unprotected.taint between 10 and 11
  - jade.taint < 0.01
  - jade.gold between 255 and 280
  - three_pieces.gold > 750
  - temple.gold > 1150
