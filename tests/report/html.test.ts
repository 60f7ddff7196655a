import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, onTestFinished, test } from 'vitest';
import { cli } from '../support/in-process.js';
import { createProject } from '../support/project.js';
import { longFunction, nestedFunction, UNGATED } from '../support/samples.js';

const CHROMIUM = ['chromium', 'chromium-browser', 'google-chrome']
  .flatMap((name) => (process.env.PATH ?? '').split(delimiter).map((folder) => join(folder, name)))
  .find((path) => existsSync(path));
const AWKWARD = '<img src=x onerror=alert(1)> "&amp;.js';
const SCRIPT = '</pre></details><script>alert(1)</script>';

/** One run has fixed a smell, and three files still have one. */
async function writeReport() {
  const project = createProject({
    '.refactorrc.json': UNGATED,
    'done.js': nestedFunction('done'),
    'hot.js': nestedFunction('hot', 5),
    'calm.js': longFunction('calm', 60),
    [AWKWARD]: nestedFunction('odd').replace('ready', SCRIPT),
  });
  for (const count of [1, 2, 3]) {
    project.write('hot.js', `${project.read('hot.js')}// ${count}\n`);
    project.commit();
  }
  await cli(project.root, 'done.js', '--yes');
  await cli(project.root, 'check', '--format', 'html', '--output', 'report.html');
  return project;
}

test('the page holds no script and refers to no other file', async () => {
  const page = (await writeReport()).read('report.html');
  expect(page).toMatch(/^<!doctype html>/);
  expect(page).not.toMatch(/<(script|img|link|iframe)|url\(|@import|href="[^#]/);
});

test('in a browser, it plots hotspots and the trend, and shows code as text', async ({ skip }) => {
  skip(!CHROMIUM && !process.env.REQUIRE_CHROMIUM, 'no Chromium on PATH');
  expect(CHROMIUM, 'REQUIRE_CHROMIUM is set').toBeDefined();
  const { chromium } = await import('playwright-core');
  const url = pathToFileURL(join((await writeReport()).root, 'report.html')).href;
  const browser = await chromium.launch({
    executablePath: CHROMIUM,
    args: ['--disable-quic', '--disable-gpu'],
  });
  onTestFinished(() => browser.close());
  const page = await browser.newPage({ viewport: { width: 375, height: 700 } });
  const events = [];
  page
    .on('request', (request) => events.push(request.url()))
    .on('console', (message) => events.push(message.text()));
  await page.goto(url);

  const spot = (title) => page.locator('#hotspots circle', { hasText: title });
  const hot = await spot('hot.js: 4 commits, complexity 15, 1 smell').boundingBox();
  const calm = await spot('calm.js: 1 commit, complexity 0, 1 smell').boundingBox();
  expect([hot.x > calm.x, hot.y < calm.y]).toEqual([true, true]);
  expect(await page.locator('#trend circle title').allTextContents()).toEqual([
    'Before these runs: 1 smell',
    expect.stringContaining('1 fixed, 0 left'),
    'Now: 3 smells',
  ]);

  await spot(AWKWARD).click();
  const entry = page.locator('.smell:target');
  expect(await entry.locator('summary code').innerText()).toBe(`${AWKWARD}:2-10`);
  expect(await entry.locator('del', { hasText: 'script' }).innerText()).toBe(
    `-          return '${SCRIPT}';`,
  );
  await entry.locator('summary').click();
  expect(await entry.locator('pre').isVisible()).toBe(false);

  expect(await page.locator('script, img').count()).toBe(0);
  expect(await page.evaluate('document.documentElement.scrollWidth')).toBeLessThanOrEqual(375);
  expect(events).toEqual([url]);
});
