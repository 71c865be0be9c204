title: How far can a chi caster overchannel?
about: >-
  A magician of level 5 draws 5 chi a round, and must hold it while drawing more. How likely is a spell of
  each level to go off, and what does trying cost in hit points?
use: [chi_magic]

params:
  ranks: { default: 8, min: 0, max: 30, about: Ranks in Concentration. 8 is the most at level 5. }

state:
  spell_level: 1

population:
  spell:
    each: { spell_level: 3..9 }
    level: 5
    con: 16
    wis: 19
    max_hp: 28
    concentration: ranks

on:
  start: cast(spell_level)

metrics:
  went_off: { chance: spells_cast > 0 }
  hp_lost: { value: max_hp - hp }

expect:
  - spell[3].went_off > 99%
  - spell[5].went_off between 57% and 63%
  - spell[8].went_off between 19% and 23%
  - spell[9].went_off < 3%
  - spell[*].dead < 1%

variants:
  easier_holding: { hold_dc: 10 }
