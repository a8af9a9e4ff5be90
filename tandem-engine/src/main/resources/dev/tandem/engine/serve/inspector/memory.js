// What the page remembers over a reload, for one tab: typed text, and the last address of each view.

export const recall = key => sessionStorage.getItem(`remembered ${key}`) ?? '';

export function remember(key, text) {
  if (text) sessionStorage.setItem(`remembered ${key}`, text);
  else sessionStorage.removeItem(`remembered ${key}`);
}
