title: Advancement
about: >-
  Hit points by level, and what languages, weapon groups, exotic weapons and bow feats cost. From a campaign's
  miscellaneous house rules, which lack their table of low rolls and break off after three weapon groups.
use: [core]

kinds:
  weapon_group: [axes, hammers_and_picks, large_swords, flails]
  martial_weapon:
    [
      battle_axe,
      great_axe,
      halberd,
      hand_axe,
      throwing_axe,
      two_handed_waraxe,
      greatclub,
      heavy_pick,
      light_hammer,
      light_pick,
      warhammer,
      falchion,
      great_sword,
      two_handed_bastard_sword,
    ]
  exotic_weapon: [dwarven_waraxe, bastard_sword, dire_flail, bolas]
  bow: [shortbow, composite_shortbow, longbow, composite_longbow]

params:
  low_roll_percent:
    default: 25
    min: 0
    max: 99
    assumed: true
    about: Hit point rolls up to this share of the die are thrown out. 0 keeps every roll.
  related_rank_cost: { default: 1, min: 0, max: 10, about: Skill points for a rank in a related language. }
  foreign_rank_cost: { default: 2, min: 0, max: 10, about: Skill points for a rank in any other. }
  proficiency_cost: { default: 1, min: 0, max: 10, about: Feats for a weapon group or an exotic weapon. }
  bow_feat_cost: { default: 1, min: 0, max: 10, about: Feats for a feat that names a bow. }

state:
  skill_points: { start: 0, about: Skill points not yet spent. }
  barbarian: { start: false, about: 'A barbarian, who starts unable to read.' }
  languages_spoken: { start: 1, about: Languages that the character speaks. }
  languages_read:
    { start: if barbarian then 0 else languages_spoken, about: Languages that the character reads. }
  free_feats: { start: 0, about: Feats not yet spent. }
  martial_class: { start: false, about: Of a class that starts with every martial weapon. }
  knows_group: { per: weapon_group, start: martial_class, about: The weapon groups known. }
  knows_exotic: { per: exotic_weapon, start: false, about: The exotic weapons known. }
  bow_feats: { per: bow, start: 0, about: 'Feats, such as Weapon Specialization, that apply to each bow.' }

rules:
  hit_die_roll(hit_die):
    about: A hit die, rolled again until it is not too low. That is an even draw among the faces left.
    do: |
      let too_low = hit_die * low_roll_percent / 100
      return too_low + d(hit_die - too_low)
  level_hp(rolled):
    about: The hit points that one level gives, with Con. Always at least 1.
    do: max(rolled + modifier(con), 1)
  career_hp(hit_die):
    about: 'Hit points at the current level, for `max_hp` in a cohort: the whole die at level 1, then rolls.'
    do: |
      let total = level_hp(hit_die)
      repeat level - 1 { total += level_hp(hit_die_roll(hit_die)) }
      return total
  add_hit_die(hit_die):
    about: A new level's hit points alone, for when another book raises the level.
    do: |
      let gained = level_hp(hit_die_roll(hit_die))
      max_hp += gained
      hp += gained
  advance(hit_die):
    about: A new level, with its hit points.
    do: |
      level += 1
      add_hit_die(hit_die)

  learn_language(flag related, speak = true, read = true):
    about: >-
      Speaking and reading are a rank each. A language is `related` if it is one step on the language tree from a
      starting one. Says whether the character could pay.
    do: |
      let ranks = (if speak then 1 else 0) + (if read then 1 else 0)
      let cost = ranks * (if related then related_rank_cost else foreign_rank_cost)
      if cost > skill_points { return false }
      skill_points -= cost
      if speak { languages_spoken += 1 }
      if read { languages_read += 1 }
      return true

  spend_feats(cost):
    about: Spends feats, and says whether there were enough.
    do: |
      if cost > free_feats { return false }
      free_feats -= cost
      return true
  proficient_with(martial_weapon weapon):
    about: Whether the character knows this weapon's group.
    do: |
      match weapon {
        battle_axe, great_axe, halberd, hand_axe, throwing_axe, two_handed_waraxe => knows_group[axes]
        greatclub, heavy_pick, light_hammer, light_pick, warhammer => knows_group[hammers_and_picks]
        falchion, great_sword, two_handed_bastard_sword => knows_group[large_swords]
      }
  learn_group(weapon_group group):
    about: One feat teaches a whole group of martial weapons.
    do: if not knows_group[group] and spend_feats(proficiency_cost) { knows_group[group] = true }
  learn_exotic(exotic_weapon weapon):
    about: An exotic weapon takes a feat, and its martial group first if it has one.
    do: |
      let ready = match weapon {
        dwarven_waraxe => knows_group[axes]
        bastard_sword => knows_group[large_swords]
        dire_flail => knows_group[flails]
        bolas => true
      }
      if ready and not knows_exotic[weapon] and spend_feats(proficiency_cost) { knows_exotic[weapon] = true }
  take_bow_feat(bow weapon):
    about: A feat that names a bow covers its plain and composite forms, but not the other length.
    do: |
      if not spend_feats(bow_feat_cost) { return }
      if weapon == shortbow or weapon == composite_shortbow {
        bow_feats[shortbow] += 1
        bow_feats[composite_shortbow] += 1
      } else {
        bow_feats[longbow] += 1
        bow_feats[composite_longbow] += 1
      }
