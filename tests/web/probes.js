// What the tests measure in a page. It is put in before the page's own script.

const nextFrame = () => new Promise((resolve) => requestAnimationFrame(resolve));
let lastSent;

window.EventSource = class extends EventSource {
  constructor(address) {
    super(address);
    this.addEventListener("message", ({ data }) => {
      lastSent = { address, page: JSON.stringify(JSON.parse(data)) };
    });
  }
};

window.until = async (holds) => {
  const deadline = Date.now() + 30000;
  while (!(await holds())) {
    if (Date.now() > deadline) throw new Error(`Never came true: ${holds}`);
    await nextFrame();
  }
};

window.caughtUp = () =>
  until(async () => {
    const { page } = await (await fetch(lastSent.address.replace("/live", "/look"))).json();
    return JSON.stringify(page) === lastSent.page;
  });

const described = (element) => `${element.tagName}.${element.className} "${element.textContent.slice(0, 40)}"`;
const isDrawn = (element) => element.checkVisibility() && !element.closest(".unseen");

function overflowing(root) {
  const mayScroll = `.display, .fields${document.querySelector(".watching") && innerWidth >= 700 ? "" : ", main"}`;
  const boxes = [root, ...root.querySelectorAll("main, .dock, .sheet, .column, .keypad, .top *, .fields, button:not(.card)")];
  return boxes.filter(isDrawn).flatMap((box) => {
    const isTooHigh = !box.matches(`${mayScroll}, .top *`) && box.scrollHeight > box.clientHeight + 2;
    const isTooWide = box.clientWidth > 0 && box.scrollWidth > box.clientWidth + 1;
    return isTooHigh || isTooWide ? [`overflows: ${described(box)}`] : [];
  });
}

/** Whatever is not scrolled away must be what a finger on its middle would meet. */
function covered(root) {
  const targets = root.querySelectorAll("button, input, select, .seat, .verdict h2, .pot, .qr, .cue, .held .card");
  return [...targets].filter(isDrawn).flatMap((target) => {
    const { x, y, width, height } = target.getBoundingClientRect();
    const [left, top] = [x + width / 2, y + height / 2];
    const frame = target.closest(".fields, .display, .places, main")?.getBoundingClientRect();
    const isScrolledAway = frame && (top < frame.top + 1 || top > frame.bottom - 1);
    const isMet = target.contains(document.elementFromPoint(left, top));
    return isMet || isScrolledAway || !height ? [] : [`covered: ${described(target)}`];
  });
}

function brokenWords(root) {
  const broken = [];
  const texts = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    const text = texts.currentNode;
    for (const word of isDrawn(text.parentElement) ? text.data.matchAll(/\p{L}+/gu) : []) {
      const range = new Range();
      range.setStart(text, word.index);
      range.setEnd(text, word.index + word[0].length);
      if (range.getClientRects().length > 1) broken.push(`broken: ${word[0]} in ${described(text.parentElement)}`);
    }
  }
  return broken;
}

window.layoutFaults = async () => {
  await nextFrame();
  // A part that is settling lets a finger through, which is not what is measured here.
  for (const each of document.querySelectorAll(".settling")) each.classList.remove("settling");
  const root = document.querySelector("dialog[open]") ?? document.body;
  return [...overflowing(root), ...covered(root), ...brokenWords(root)];
};
