import { expect, openBlankPage, removeNative, test } from '../../support/fixtures.ts';

test('a page of 10,000 nodes that changes elsewhere costs the shim no rescan', async ({ page }) => {
  await removeNative(page);
  await openBlankPage(page);
  const seen = await page.evaluate(async () => {
    const { installFormTools } = await import('/shim/index.js');
    const pause = () => new Promise((resolve) => setTimeout(resolve, 50));
    document.body.innerHTML = `<form toolname="f" tooldescription="F"><input name="a"></form>
      <ul>${'<li><b>Row</b></li>'.repeat(5000)}</ul>`;
    const context = installFormTools();
    const [form, list] = document.body.children;
    await pause();

    // A search costs as much as the tree that it looks through, and a form can't be read without its `elements`.
    const cost = { nodesSearched: 0, formReads: 0, toolchange: 0 };
    for (const { prototype } of [Document, Element]) {
      const search = prototype.querySelectorAll;
      prototype.querySelectorAll = function (selector) {
        cost.nodesSearched += search.call(this, '*').length;
        return search.call(this, selector);
      };
    }
    const { get } = Object.getOwnPropertyDescriptor(HTMLFormElement.prototype, 'elements');
    Object.defineProperty(HTMLFormElement.prototype, 'elements', {
      get() {
        cost.formReads++;
        return get.call(this);
      },
    });
    context.addEventListener('toolchange', () => cost.toolchange++);

    for (let change = 0; change < 20; change++) {
      list.children[change].className = 'seen';
      list.children[change].firstChild.firstChild.data = 'Changed';
      list.append(list.children[100]);
      await Promise.resolve();
    }
    await pause();
    const elsewhere = { ...cost };
    form.append(Object.assign(document.createElement('input'), { name: 'b' }));
    await pause();
    return { elsewhere, wasFormRead: cost.formReads > 0 };
  });
  // Each moved row is searched twice, as removed and as added, and holds one element.
  expect(seen).toEqual({ elsewhere: { nodesSearched: 40, formReads: 0, toolchange: 0 }, wasFormRead: true });
});
