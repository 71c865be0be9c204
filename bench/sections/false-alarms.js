// Every line here is true with nothing to spare, which is where sampling is likeliest to call it false.
import { scenarioFromText } from '../../dist/format/files.js';
import { compile } from '../../dist/model/compile.js';
import { Simulator } from '../../dist/run/simulator.js';
import { FALSE_ALARM } from '../../dist/stats/verdicts.js';
import { decide } from '../../dist/study/check-looks.js';

export const title = 'False alarms of `check`';

const SEEDS = 2000;
const SCENARIO = `
characters: 64000
state: { roll: 0 }
on: { start: roll = d1000 }
metrics:
  half: { chance: roll <= 500 }
  rare: { chance: roll == 1 }
  roll: { value: roll }
  prize: { value: if roll <= 5 then 200 else 0 }
expect:
  - half between 50% and 50%
  - rare between 0.1% and 0.1%
  - roll between 500.5 and 500.5
  - prize between 1 and 1
  - roll.p90 <= 900
`;

export async function measure(report) {
  const campaign = compile(scenarioFromText(SCENARIO));
  const simulator = new Simulator({ threads: 1 });
  const alarms = async (risk, seeds) => {
    let count = 0;
    for (let seed = 1; seed <= seeds; seed++) {
      const decisions = await decide(campaign, campaign.expectations, risk, simulator, { seed });
      if (decisions.some(({ verdict }) => verdict.verdict === 'fails')) count++;
    }
    return (100 * count) / seeds;
  };
  const what = (seeds) => `checks that failed a true line, of ${seeds} seeds`;
  report.target(what(SEEDS), await alarms(FALSE_ALARM, SEEDS), { atMost: 0.1, unit: '%' });
  // A rate near 0.1% is too small to measure well, so the same procedure is tried at a risk that can be seen.
  report.target(`${what(SEEDS / 4)}, at a risk of 20%`, await alarms(0.2, SEEDS / 4), {
    atMost: 20,
    unit: '%',
  });
}
