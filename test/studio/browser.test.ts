// The studio as a newcomer uses it.
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { pathToFileURL } from 'node:url';
import { unzipSync } from 'fflate';
import { split } from 'shlex';
import { describe, expect, onTestFinished, test } from 'vitest';
import { hasChromium } from '../support/chromium.js';
import { project } from '../support/cli.js';
import { linkTo, LOST, patiently, STARTER, STUDIO, visitor } from './visit.js';

const visit = visitor('Chromium');

describe.skipIf(!hasChromium)('the studio in Chromium', { timeout: 240_000 }, () => {
  test('from a web server: an edit, its ghost, a mistake, a slider, a link and the report', async () => {
    const server = createServer((_, response) =>
      response.setHeader('content-type', 'text/html').end(readFileSync('dist/studio.html')),
    );
    await once(server.listen(0, '127.0.0.1'), 'listening');
    onTestFinished(() => void server.close());
    const { page, sees, reaches, write, press, download } = await visit(
      `http://127.0.0.1:${server.address().port}/`,
      {
        permissions: ['clipboard-read', 'clipboard-write'],
      },
    );
    await reaches('done');
    await sees('#answer', LOST[12]);
    expect((await page.locator('.plot svg').first().boundingBox()).y).toBeLessThan(800);

    const harsher = STARTER.replace('default: 12', 'default: 13');
    await write(harsher);
    await sees('#answer', `${LOST[13]} (was ${LOST[12]})`);
    await write(harsher.replace('+ grit', '+ girt'));
    await sees('.cm-lintRange-error', 'girt');
    await sees('.status', 'Old');
    await sees('#answer', LOST[13]);
    await write(harsher);
    await reaches('done');

    await page.locator('#live [type=range]').fill('11');
    await sees('#answer', `${LOST[11]} (was ${LOST[13]})`);
    await sees('#reproduce', '--set marsh_dc=11');
    await press('Write into the text');
    await sees('.cm-content', 'default: 11');
    const gentler = STARTER.replace('default: 12', 'default: 11');
    expect(`${await download('Save files')}`).toBe(gentler);

    const { run, read } = project({ 'starter.yaml': gentler });
    run('run', 'starter.yaml', '--method', 'auto');
    const shown = (html) => html.slice(html.indexOf('<main>'), html.indexOf('<svg'));
    expect(shown(`${await download('Get report')}`)).toBe(shown(read('reports/starter.html')));

    await press('Copy link');
    await sees('#messages', 'Copied');
    const stranger = await visit(await page.evaluate(() => navigator.clipboard.readText()));
    await stranger.sees('#answer', LOST[11]);
  });

  test('best play offers what can be decided, aims as the expectations do, and writes its answer', async () => {
    const text = `state: { pay: 0 }
rules: { keeps: true, rolls: pay = d6 }
on: { start: 'rolls; if not keeps { rolls }' }
metrics: { pay: { value: pay } }
expect: pay > 3
`;
    const { page, turn, reaches, sees } = await visit(linkTo({ 'a.yaml': text }));
    await turn('best-play');
    await sees('.inquiry [aria-label=Rule]', 'keeps');
    expect(await page.locator('.inquiry [aria-label=Rule] option').count()).toBe(1);
    await page.click('.inquiry .primary');
    await reaches('done');
    await sees('#answer .lead', '4.25 with best play');
    await page.click('.offers button');
    await sees('.cm-content', 'if pay');
  });

  test('each question gives the figures of the command that it shows', async () => {
    const text = `${STARTER.replace('rules:\n', 'rules:\n  careful: blight > 12\n').replace('- breathe_the_mist(marsh_dc)', '- breathe_the_mist(if careful then 5 else marsh_dc)')}variants: { harsh: { marsh_dc: 15 } }\n`;
    const { page, turn, reaches, sees, press } = await visit(linkTo({ 'a.yaml': text }));
    const { run } = project({ 'a.yaml': text });
    const aim = async () => {
      await page.getByLabel('Aim', { exact: true }).selectOption('minimise');
      await page.getByLabel('Metric to aim at').selectOption('scholar.blight');
    };
    const forms = {
      trace: () => page.getByLabel('A condition').fill('lost'),
      sweep: () => page.getByLabel('Values').fill('10..12'),
      compare: () => page.getByLabel('Metric').selectOption('scholar.lost'),
      sensitivity: () => {},
      rank: () => page.getByLabel('Values').fill('10,14').then(aim),
      'best-play': aim,
      tune: () =>
        page
          .getByLabel('Target')
          .selectOption('scholar.lost')
          .then(() => page.getByLabel('Figure').fill('34%')),
    };
    for (const [job, fillIn] of Object.entries(forms)) {
      await turn(job);
      await fillIn();
      await page.click('.inquiry .primary');
      await reaches('done');
      const [, ...words] = split(await page.locator('#answer .command code').last().textContent());
      expect(words[0]).toBe(job);
      const { status, stdout } = run(...words);
      const first = await page
        .locator(job === 'trace' ? '.lines > *' : '#answer .lead')
        .last()
        .textContent();
      expect([status, stdout.replace(/\s+/g, ' ')]).toEqual([0, expect.stringContaining(first.trim())]);
    }
    const [, tuned] = /marsh_dc = (\d+)/.exec(await page.textContent('#answer .lead'));
    expect(tuned).not.toBe('12');
    await page.click('.offers button');
    await sees('.cm-content', `default: ${tuned}`);
    await sees('.status', 'Old');

    await turn('dice');
    await page.getByLabel('Formula').fill('2d6 >= 10');
    await press('+ Another roll');
    await page.keyboard.type('3d6\n');
    await sees('#answer', '16.6');
    await sees('#answer .command', 'attrition dice "2d6 >= 10" 3d6');
    await page.waitForSelector('.plot svg');
  });

  test('an edited copy is compared against the original, and not the other way round', async () => {
    const harsher = STARTER.replace('default: 12', 'default: 13');
    const { page, turn, sees } = await visit(linkTo({ 'new.yaml': harsher, 'old.yaml': STARTER }));
    await turn('compare');
    await page.getByLabel('Metric').selectOption('scholar.lost');
    await page.click('.inquiry .primary');
    await sees('#answer .lead', `new: scholar.lost rises from ${LOST[12]} to ${LOST[13]}`);
    await sees('#answer .command', 'compare old.yaml new.yaml');
  });

  test("a chart's file names the sliders that were moved", async () => {
    const { page, sees, reaches, download } = await visit();
    await reaches('done');
    await page.locator('#live [type=range]').fill('11');
    await sees('#answer', LOST[11]);
    await reaches('done');
    const svg = `${await download('SVG')}`.replace(/<[^>]*>/g, ' ').replace(/ +/g, ' ');
    expect(svg).toContain('With marsh_dc=11');
    expect(svg).toContain('marks show how it was before, with marsh_dc=12');
    expect(`${await download('CSV')}`).toMatch(/,params set\n.*,marsh_dc=11\n/);
  });

  test('the scenario that runs is the one last chosen in that tab, after a reload too', async () => {
    const first = await visit(linkTo({ 'a.yaml': STARTER, 'b.yaml': STARTER }));
    const running = ({ page }) => page.getAttribute('#tabs button:has(.badge)', 'data-value');
    await first.write(`# mine\n${STARTER}`);
    const second = await visit(STUDIO, { context: first.context });
    await second.sees('.cm-content', '# mine');
    await second.page.click('#tabs [data-value="b.yaml"]');
    await second.page.reload();
    expect(await running(second)).toBe('b.yaml');

    await second.press('Add a file');
    await second.press('New rulebook');
    await first.sees('#tabs', 'house.yaml');
    expect(await running(first)).toBe('a.yaml');
  });

  test('tuning several params keeps what was typed, and drops no target in silence', async () => {
    const text = STARTER.replace('params:\n', 'params:\n  days: 30\n').replace('30 days', 'days');
    const { page, turn, sees, press } = await visit(linkTo({ 'a.yaml': text }));
    const figures = page.getByRole('textbox', { name: 'Figure' });
    const targets = page.getByLabel('Target', { exact: true });
    await turn('tune');
    expect(await page.getByLabel('Values').inputValue()).toBe('0..60');
    await page.getByLabel('Values').fill('29..30');
    await press('+ Vary another');
    await page.getByLabel('Values').last().fill('11..12');
    await figures.fill('25%');
    await targets.selectOption('ranger.lost');
    expect(await figures.inputValue()).toBe('25%');

    await press('+ Another target');
    await targets.last().selectOption('ranger.blight');
    await page.click('.inquiry .primary');
    expect(await page.locator('.inquiry input:invalid').count()).toBe(1);

    await press('Remove this line');
    await press('Remove this line');
    await press('+ The most or least of something');
    await page.getByLabel('Aim', { exact: true }).selectOption('maximise');
    await page.getByLabel('Metric to aim at').selectOption('scholar.lost');
    await page.click('.inquiry .primary');
    await sees('#answer .lead', `days = 30, marsh_dc = 12: scholar.lost is ${LOST[12]}`);
    await sees('#answer .command', '--vary marsh_dc=11..12 --maximise scholar.lost');
  });

  test('a wrong value under the sliders is named', async () => {
    const text = STARTER.replace('params:\n', 'params:\n  gain: 1d2\n').replace('+= 1', '+= gain');
    const { page, sees } = await visit(linkTo({ 'a.yaml': text }));
    await page.locator('#live [type=text]').fill('1d');
    await page.keyboard.press('Enter');
    await sees('.refusal', 'gain=1d: ');
  });

  test('the editor completes, explains and goes to a rule of a book, which can be copied', async () => {
    const { page, sees, reaches, press } = await visit(
      linkTo({ 'a.yaml': 'use: [core]\nregime:\n  - for: 1\n' }),
    );
    await reaches('done');
    await page.click('.cm-content');
    await page.keyboard.press('ControlOrMeta+End');
    await page.keyboard.type('    expos');
    await page.getByRole('option').first().waitFor();
    await page.waitForTimeout(200);
    await page.keyboard.press('ArrowDown');
    await sees('.cm-completionInfo', 'What happens on each tick');
    await page.getByRole('option').first().click();
    await page.keyboard.type('damage_abi');
    await page.getByRole('option', { name: /^damage_ability/ }).click();
    await sees('.cm-content', 'exposure: damage_ability');
    await page.keyboard.press('ArrowLeft');
    await page.keyboard.press('F1');
    await sees('.cm-tooltip-hover', 'rule of core');
    await page.keyboard.press('F12');
    await sees('#borrowed', 'bundled');
    await sees('.cm-activeLine', 'damage_ability(');
    await page.keyboard.press('Escape');
    await page.keyboard.press('Tab');
    await expect.poll(() => page.locator('.cm-focused').count(), patiently).toBe(0);
    await press('Copy to edit');
    await sees('#tabs', 'core.yaml');
    expect(await page.textContent('#borrowed')).toBe('');
  });

  test('work outlives a reload, a closed tab, a second tab, an example and a link', async () => {
    const first = await visit();
    await first.write(`# mine\n${STARTER}`);
    await first.page.reload();
    await first.sees('.cm-content', '# mine');
    const second = await visit(STUDIO, { context: first.context });
    await second.sees('.cm-content', '# mine');
    await second.write(`# ours\n${STARTER}`);
    await first.sees('.cm-content', '# ours');
    await first.page.close();

    await second.press('Open');
    await second.page.click('[href="#example=starter"]');
    await second.sees('#messages', 'You edited a file of this name');
    await second.write(`# other\n${STARTER}`);
    await second.page.goto(linkTo({ 'starter.yaml': `# theirs\n${STARTER}` }));
    await second.sees('.cm-content', '# theirs');
    await second.press('Open');
    const kept = second.page.locator('#shelf [href^="#work="]');
    expect(await kept.count()).toBe(2);
    await kept.last().click();
    await second.sees('.cm-content', '# ours');
  });

  test('it says so when the browser will not store work, or start a worker', async () => {
    const { write, sees } = await visit(STUDIO, {
      before: () => {
        Storage.prototype.setItem = window.Worker = function () {
          throw new Error('refused');
        };
      },
    });
    await sees('.refusal', 'does not let it start a worker');
    await write('title: Mine');
    await sees('#messages', 'will not store');
  });

  test('dropped files run together, and are saved together', async () => {
    const files = {
      'house.yaml':
        '\ufefffates: [hit]\r\nrules:\r\n  blow: if d8 <= luck { end hit }\r\nstate: { luck: 0 }\r\n',
      'duel.yaml': 'use: [./house.yaml]\npopulation: ./heroes.csv\nregime: [{ for: 1, exposure: blow }]\n',
      'heroes.csv': 'Name,Luck\nAda,3\n',
    };
    const { page, sees, download } = await visit();
    const dataTransfer = await page.evaluateHandle((files) => {
      const carried = new DataTransfer();
      for (const [name, text] of Object.entries(files)) carried.items.add(new File([text], name));
      return carried;
    }, files);
    await page.dispatchEvent('.cm-content', 'drop', { dataTransfer });
    await sees('#answer', '37.5%');
    expect(Object.keys(unzipSync(await download('Save files')))).toEqual(Object.keys(files));
  });

  test("a link's text stays text, and a damaged link is explained", async () => {
    const markup = '<img src=x onerror=alert(1)>';
    const text = `title: ${markup}\nparams: { a: { default: 1, about: "${markup}" } }\nmetrics: { m: { value: a, about: "${markup}" } }`;
    const { page, sees, reaches } = await visit(linkTo({ 'a&b.yaml': text }));
    await reaches('done');
    await sees('h1', markup);
    await sees('#live', markup);
    expect(await page.locator('img[src=x]').count()).toBe(0);
    await page.goto(linkTo({ 'a.yaml': STARTER }).slice(0, -40));
    await sees('#messages', 'This link is damaged');
    await page.goto(linkTo({ 'a.yaml': STARTER }));
    await expect.poll(() => page.innerText('#messages'), patiently).not.toContain('damaged');
  });

  test('a long run can be stopped, and an edit overtakes a search that never pauses', async () => {
    const long =
      'characters: 1e9\nstate: { a: 0, b: 0 }\nregime: [{ for: 300, exposure: "a += d1000; b += a mod d1000" }]\nmetrics: { b: { value: b } }\n';
    const { page, reaches, press, sees, turn, write } = await visit(linkTo({ 'a.yaml': long }));
    await reaches('rough');
    await press('Stop');
    await sees('.status', 'Stopped. This is rough');
    await expect.poll(() => page.workers().length, patiently).toBeLessThanOrEqual(1);
    await turn('trace');
    await page.getByLabel('A condition').fill('b == 1');
    await page.click('.inquiry .primary');
    await write(STARTER);
    await turn('run');
    await sees('#answer', LOST[12]);
  });

  test('on a phone the rules and the results take turns, and nothing runs off the edge', async () => {
    const { page, press, reaches, turn } = await visit(STUDIO, {
      viewport: { width: 375, height: 667 },
      hasTouch: true,
    });
    await reaches('done');
    const seen = () => Promise.all(['#editor', '#answer'].map((part) => page.isVisible(part)));
    expect(await seen()).toEqual([false, true]);
    await turn('sweep');
    await page.click('.inquiry .primary');
    await page.locator('.chart').first().scrollIntoViewIfNeeded();
    await page.waitForSelector('.plot svg');
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(375);
    await press('Rules');
    expect(await seen()).toEqual([true, false]);
  });

  test('the tutorial opens its files, and leaves the terminal out', async () => {
    const { page, press, sees } = await visit();
    await press('Tutorial');
    expect(await page.textContent('#tutorial')).not.toMatch(/terminal|attrition init/);
    await press('Open this file');
    await sees('#tabs', 'marsh.yaml');
    await sees('#answer', LOST[12]);
  });

  test('a report offers its files, and an editable one opens them in the studio', async () => {
    const text = `# </script><!-- <script>\nuse: [./my-house.yaml]\n${STARTER}`;
    const { run, path } = project({ 'a.yaml': text, 'my-house.yaml': '\ntitle: Ours\n' });
    run('run', 'a.yaml', '--method', 'exact', '--editable');
    const { page, sees, download, write } = await visit(`${pathToFileURL(path('reports/a.html'))}`);
    expect(`${await download('Download a.yaml')}`).toBe(text);
    await page.getByRole('link', { name: 'Edit these rules' }).click();
    await page.waitForSelector('#tabs button');
    await sees('#tabs', 'my-house.yaml');
    await write(text.replace('default: 12', 'default: 13'));
    await sees('#answer', LOST[13]);
    await page.reload();
    await page.waitForSelector('#tabs button');
    await sees('.cm-content', 'default: 13');
    await page.goBack();
    await page.getByRole('link', { name: 'Edit these rules' }).waitFor();
  });
});
