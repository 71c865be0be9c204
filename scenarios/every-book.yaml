title: The long descent, with every book at once
about: >-
  A warrior and a chi magician make four delves into a tainted ruin, resting in town between them. With every
  house rule and every kind of taint in force, who comes back, and in what state?
use:
  [
    midnight,
    purity_taint,
    lilium_taint,
    lilium_madness,
    chi_magic,
    wild_naturals,
    wounds,
    madness_dice,
    mutation_dice,
    corruption_dice,
    dying,
    resurrection,
    deadly_hits,
    tumbling,
    advancement,
  ]
characters: 200_000

kinds:
  core.source: [ruin, idol]

params:
  ruin_dc: { default: 11, min: 5, max: 25, about: "The DC of the ruin's taints, horrors and mutagens." }
  foe_attack: { default: 6, min: 0, max: 20, about: The attack bonus of what lives there. }
  armour_class: { default: 17, min: 10, max: 30, about: Either character's Armor Class. }

# As written, Midnight's withdrawal dissolves most of them in town, and hides every other rule.
set:
  withdrawal_kills: false

population:
  warrior:
    about: Counts harm in wound points, and tumbles past the foe.
    level: 4
    dex: 14
    con: 18
    base_fort: { always: good_save }
    base_will: { always: poor_save }
    tumble_ranks: 7
  magician:
    about: Counts harm in hit points, and overchannels for one big spell.
    level: 4
    con: 14
    wis: 16
    uses_wounds: false
    max_hp: 24
    base_fort: { always: poor_save }
    base_will: { always: good_save }
    concentration: 11
    casting: big_spell_first

casting:
  big_spell_first:
    times: 1d3
    priority:
      - if: chi > 8
        chance: 25%
        do: chi_magic.cast(3)
      - if: chi > 1
        do: chi_magic.cast(1)

regime:
  - repeat: 4
    phases:
      - name: The ruin
        for: 2 weeks
        exposure:
          - do: wear_fluorite; carry_absorber(tainted)
            at: 1
          - stay(ruin_dc)
          - lilium_taint.expose(ruin_dc, ruin)
          - do: linger(tainted, idol)
            chance: 25%
          - do: targeted(tainted, ruin_dc + 4)
            chance: 50%
          - do: tumble(3, foe_attack, armour_class, 1d6 + 1)
            chance: 30%
          - do: suffer_strike(foe_attack, armour_class, 1d6 + 1)
            chance: 30%
          - do: shock(ruin_dc); trauma(ruin_dc); mutagen(ruin_dc); temptation
            every: week
      - name: Town
        for: 2 weeks
        casting: none
        exposure:
          - do: advance(8); cleanse(tainted, remove_curse, 5); chance_to_atone
            at: 1
          - therapy
          - do: holy_quest
            every: week

metrics:
  deaths: { value: deaths, about: 'Deaths, counting those that a priest undid.' }
  midnight_taint: { peak: midnight.taint }
  lilium_taint: { peak: lilium_taint.taint }
  tainted_points: { value: 'points[tainted]' }
  disorders: { value: disorders }
  madness: { peak: madness }
  mutation: { value: mutation }
  corruption: { value: corruption }
  bursts: { value: bursts }

expect:
  - warrior.dead between 6% and 10%
  - magician.dead < 1%
  - magician.lilium_taint between 7.5 and 9.5
  - warrior.lilium_taint < 2

variants:
  as_written: { withdrawal_kills: true }
