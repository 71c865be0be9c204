// Reports opened from disk in a real browser.
import { readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Locator, Page } from 'playwright-core';
import { describe, expect, test } from 'vitest';
import { project, ROOT } from '../support/cli.js';
import { browsers, wakeCharts } from './browsers.js';
import { BRIDGES, CRYPT, HOSTILE, MARKUP } from './fixtures.js';

describe.each(browsers())('a report in $name', ({ name, open }) => {
  function report(yaml: string, ...flags: string[]) {
    const { run, path } = project({ 'a.yaml': yaml });
    expect(run('run', 'a.yaml', '--threads', '1', ...flags).stderr).not.toContain('error');
    return { run, path, file: path('reports/a.html') };
  }

  async function enter(box: Locator, text: string) {
    await box.press('ControlOrMeta+a');
    await box.press('Backspace');
    await box.pressSequentially(text);
    await box.press('Enter');
  }

  const reaches = (page: Page, stage: string) =>
    page.waitForSelector(`[data-stage=${stage}]`, { timeout: 60_000 });
  const isRedrawn = (page: Page) => page.waitForFunction(() => !document.querySelector('.outdated'));
  const chart = (page: Page, title: string) => page.locator(`figure[data-title="${title}"]`);

  /** Every figure in the sentences and tables, less what they were before a param moved. */
  const figuresOn = (page: Page) =>
    page.evaluate(() =>
      [...document.querySelectorAll('.facts, #answer, #evidence table, #params')].map((part) => {
        const copy = part.cloneNode(true) as Element;
        copy.querySelectorAll('.was').forEach((was) => was.remove());
        return copy.textContent.replace(/\s/g, '');
      }),
    );

  test.each(['sample', 'exact'])('live params give what their flags give (%s)', async (method) => {
    const { run, path, file } = report(CRYPT, '--method', method, '--set', 'ambush=20%');
    const page = await open(file);
    const original = await figuresOn(page);
    await page.getByRole('slider', { name: 'dc' }).focus();
    for (const key of ['ArrowRight', 'ArrowRight']) await page.keyboard.press(key);
    await enter(page.getByRole('spinbutton', { name: 'ambush' }), '25');
    await reaches(page, 'done');
    await page.locator('#params').getByText('25%').waitFor();
    await isRedrawn(page);

    const flags = await page.locator('.flags code').textContent();
    expect(flags).toBe('--set dc=13 --set ambush=25%');
    run('run', 'a.yaml', '--method', method, '--threads', '1', '--out', 'set.html', ...flags!.split(' '));
    const fromFlags = await figuresOn(await open(path('set.html')));
    expect(fromFlags).not.toEqual(original);
    await expect.poll(() => figuresOn(page), { timeout: 60_000 }).toEqual(fromFlags);
    expect(await page.locator('#answer .was').count()).toBeGreaterThan(0);

    await page.getByRole('button', { name: 'Reset' }).click();
    await expect.poll(() => figuresOn(page), { timeout: 60_000 }).toEqual(original);
    expect(await page.locator('.was').count()).toBe(0);
  });

  test('a switch changes the rules, and a bad value is explained', async () => {
    const page = await open(report(CRYPT).file);
    await page.getByRole('switch', { name: 'deadly' }).uncheck();
    await reaches(page, 'done');
    expect(await page.locator('#answer').innerText()).toContain('None (was');
    await enter(page.getByRole('textbox', { name: 'bite' }), '1d6 +');
    await reaches(page, 'refused');
    expect(await page.getByRole('alert').innerText()).toMatch(/^bite=1d6 \+: (?!.*--)/s);
    await enter(page.getByRole('textbox', { name: 'bite' }), '');
    expect(await page.getByRole('alert').innerText()).toBe('bite needs a value.');
  });

  /** The report as a site with this policy would show it. */
  async function openUnder(policy: string) {
    const { file } = report(CRYPT);
    const meta = `<meta http-equiv="Content-Security-Policy" content="${policy}">`;
    writeFileSync(file, readFileSync(file, 'utf8').replace('<title>', `${meta}<title>`));
    const page = await open(file, {}, { mayComplain: true });
    await page.getByRole('switch', { name: 'deadly' }).uncheck();
    return page;
  }

  test.each([
    ["worker-src 'none'", 'does not let it start a worker'],
    ["script-src 'unsafe-inline' blob:", 'forbids making code'],
  ])('says why it cannot run under %s', async (policy, message) => {
    const page = await openUnder(policy);
    await reaches(page, 'refused');
    expect(await page.getByRole('alert').innerText()).toContain(message);
  });

  test('a run that is large enough for threads gives what the command gives', async () => {
    const { run, file } = report(CRYPT.replace('characters: 4000', 'characters: 2000000'));
    const page = await open(file);
    await page.getByRole('switch', { name: 'deadly' }).uncheck();
    await reaches(page, 'done');
    const { expectations } = JSON.parse(
      run('run', 'a.yaml', '--set', 'deadly=false', '--json', '--no-report').stdout,
    );
    expect(await page.locator('#answer').innerText()).toContain(expectations[1].found);
  });

  test('a param that begins to matter gets a control, which works', async () => {
    const page = await open(
      report(CRYPT.replace('dread >= 4', 'dread >= unread'), '--set', 'deadly=false', '--method', 'exact')
        .file,
    );
    expect(await page.getByRole('slider', { name: 'unread' }).count()).toBe(0);
    await page.getByRole('switch', { name: 'deadly' }).check();
    await page.getByRole('slider', { name: 'unread' }).press('ArrowRight');
    // Four failed saves of four.
    await page.locator('.cohort', { hasText: /squire\s*6.25% \(was None\) end early/ }).waitFor();
    expect(await page.locator('.flags code').textContent()).toBe('--set deadly=true --set unread=4');
  });

  // This solve and the next are long enough to need a worker's worker, which can hang a driven Firefox.
  test.skipIf(name === 'Firefox')('a slider changes who is in a party', async () => {
    const page = await open(report(BRIDGES, '--method', 'exact').file);
    await page.getByRole('slider', { name: 'porters' }).press('ArrowRight');
    await reaches(page, 'done');
    // 1 - (3/8)^2 / 2, and 1 - 3/8 / 2.
    await page
      .locator('.party', { hasText: 'Someone ends early in 92.97% (was 81.25%) of the parties' })
      .waitFor();
    await chart(page, 'Who ends first').scrollIntoViewIfNeeded();
    await chart(page, 'Who ends first').locator('.plot').getByText('porter[2]').waitFor();
  });

  test.skipIf(name === 'Firefox')('an exact page that grows too large says that it sampled', async () => {
    const hoards = `{ characters: 500, params: { sides: 2 }, state: { a: 0, b: 0, c: 0 }, metrics: { a: { value: a * b mod (c + 1) } },
      regime: [{ for: 3, exposure: ['a += d(sides); b += d(sides) + a mod 3; c += d(sides) + b mod 3'] }] }`;
    const page = await open(report(hoards, '--method', 'exact').file);
    await enter(page.getByRole('spinbutton'), '300');
    await page
      .getByText('Too large to work out exactly, so sampled 500 characters.')
      .waitFor({ timeout: 100_000 });
    expect(await page.locator('#reproduce').innerText()).toContain('--characters 500');
  });

  test('on a small screen the controls keep their room, and hide nothing that has the focus', async () => {
    const page = await open(report(CRYPT).file, { viewport: { width: 375, height: 667 } });
    await page.getByText('Try other numbers').click();
    await page.getByRole('slider', { name: 'dc' }).press('ArrowRight');
    await page.getByRole('switch', { name: 'deadly' }).uncheck();
    await reaches(page, 'done');
    await enter(page.getByRole('textbox', { name: 'bite' }), 'nothing + nobody + nowhere');
    await reaches(page, 'refused');
    expect((await page.locator('.controls').boundingBox())!.height).toBeGreaterThan(160);

    await page.setViewportSize({ width: 1000, height: 700 });
    await page.locator('.counts').focus();
    for (let presses = 0; presses < 25; presses++) {
      await page.keyboard.press('Tab');
      const [focused, panel] = await page.evaluate(() =>
        [document.activeElement!, document.querySelector('#live')!].map(
          (each) => each.getBoundingClientRect().top,
        ),
      );
      expect(focused + 16).toBeLessThan(panel);
    }
  });

  test('charts have tooltips, views and downloads', async () => {
    const page = await open(report(CRYPT, '--method', 'exact').file);
    await wakeCharts(page);
    const dread = chart(page, 'Dread');
    await dread.locator('[class*=hover] path').first().hover();
    expect(await page.locator('#vg-tooltip-element').innerText()).toMatch(
      /Exactly\s+6.25%\s+At least\s+100%/,
    );
    await dread.getByRole('button', { name: 'At least' }).click();
    await dread.locator('.plot').getByText('100%').waitFor();

    // Firefox's driver tells of no download, so the file is read on its way out.
    const download = async (kind: string) => {
      const saved = await page.evaluateHandle(() => {
        const { createObjectURL } = URL;
        return {
          blob: new Promise<Blob>(
            (found) => (URL.createObjectURL = (blob: Blob) => (found(blob), createObjectURL(blob))),
          ),
        };
      });
      await dread.getByRole('button', { name: kind }).click();
      return Buffer.from(
        await saved.evaluate(async ({ blob }) => [...new Uint8Array(await (await blob).arrayBuffer())]),
      ).toString();
    };
    expect(await download('CSV')).toContain(
      '\ufeffcohort,from,to,exactly,at_least,at_most,metric\nsquire,0,0,0.0625,1,0.0625,dread\n',
    );
    expect(await download('SVG')).toMatch(
      /^<svg [^>]*><title>Dread: the share with at least each value<.*>squire</s,
    );
    expect(JSON.parse(await download('Spec'))).toMatchObject({
      $schema: expect.stringContaining('vega-lite'),
      params: expect.arrayContaining([{ name: 'view', value: 'At least' }]),
    });
  });

  test('markup in a title, a name or an about stays text', async () => {
    const page = await open(report(HOSTILE).file);
    const staysText = async () => {
      await wakeCharts(page);
      // A chart may be drawn again under the pointer.
      await expect
        .poll(
          async () => {
            await page.mouse.move(0, 0);
            await chart(page, 'Fates').locator('[class*=hover] path').nth(3).hover();
            return page.locator('#vg-tooltip-element').innerText();
          },
          { timeout: 30_000 },
        )
        .toContain(MARKUP);
      await chart(page, '__proto__ over time').locator('[class*=hover] path').nth(3).hover();
      expect(await page.locator('img, .injected').count()).toBe(0);
      expect(await page.locator('.cohort h3').allTextContents()).toEqual([
        MARKUP,
        '__proto__',
        'constructor',
      ]);
    };
    expect([await page.title(), await page.innerText('h1'), await page.innerText('.about')]).toEqual([
      MARKUP,
      MARKUP,
      MARKUP,
    ]);
    await staysText();
    await page.getByRole('slider').press('ArrowRight');
    await reaches(page, 'done');
    await isRedrawn(page);
    await staysText();
  });

  // Firefox's driver cannot turn scripts off.
  test.skipIf(name === 'Firefox')(
    'with scripts off, the charts and tables are there and the controls are not',
    async () => {
      const page = await open(report(CRYPT).file, { javaScriptEnabled: false });
      expect(await page.locator('figure').count()).toBeGreaterThan(5);
      for (const figure of await page.locator('figure').all()) {
        expect(await figure.locator('svg').isVisible()).toBe(true);
        expect(await figure.locator('td').count()).toBeGreaterThan(1);
      }
      // A heading that sorts is drawn as plain text.
      expect(await page.locator('button:visible:not(th button), input:visible').count()).toBe(0);
    },
  );

  test('the default scenario is under 2 MB, answers on the first screen, and fits a phone', async () => {
    const { file } = report(
      readFileSync(join(ROOT, 'scenarios/vale-of-tears.yaml'), 'utf8'),
      '--characters',
      '20000',
    );
    expect(statSync(file).size).toBeLessThan(2_000_000);
    const answer = await (await open(file)).locator('.cohorts').boundingBox();
    expect(answer!.y + answer!.height).toBeLessThan(800);

    const phone = await open(file, { viewport: { width: 360, height: 740 } });
    await wakeCharts(phone);
    const widest = await phone.evaluate(() => [
      document.documentElement.scrollWidth,
      ...[...document.querySelectorAll('.plot svg')].map((svg) => Number(svg.getAttribute('width'))),
    ]);
    expect(Math.max(...widest)).toBeLessThanOrEqual(360);
  });
});
