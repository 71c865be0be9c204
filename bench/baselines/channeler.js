// ../channeler.yaml as a plain script, such as a designer might write.
import seedrandom from 'seedrandom';

const random = seedrandom('channeler');
const roll = (sides) => Math.floor(random() * sides) + 1;

function resists({ will, pool }, dc) {
  const face = roll(20);
  return face === 20 || (face !== 1 && face + will - Math.floor(pool / 5) >= dc);
}

function finalPool() {
  const channeler = { will: 3 + roll(4), pool: 0 };
  for (let day = 1; day <= 120 && channeler.pool < 25; day++) {
    let energy = 6;
    let points = channeler.pool;
    if (day % 7 === 0 && channeler.pool < 15 && !resists(channeler, 15)) channeler.pool += 1;
    for (let cast = 0; cast < 4; cast++) {
      const level = roll(3);
      if (energy >= level) {
        energy -= level;
      } else if (points >= level) {
        points -= level;
        if (!resists(channeler, 10 + 2 * level)) channeler.pool += roll(2) - 1;
      }
    }
  }
  return channeler.pool;
}

export function meanPool(characters) {
  let total = 0;
  for (let character = 0; character < characters; character++) total += finalPool();
  return total / characters;
}
