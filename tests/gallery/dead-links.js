// The links that lead nowhere, whether a template or a script made them. Other sites are not asked.
async () => {
  const faults = [];
  const links = [...document.querySelectorAll("a")].filter(
    (link) => link.checkVisibility() || link.closest("details")?.checkVisibility(),
  );
  for (const link of links) {
    const name = `the link "${(link.ariaLabel ?? link.textContent).trim()}"`;
    if (!link.getAttribute("href")) {
      faults.push(`${name} has no address`);
    } else if (link.origin === location.origin && link.protocol === location.protocol) {
      const here = link.pathname + link.search === location.pathname + location.search;
      const answer = here ? null : await fetch(link.href).catch(() => ({ status: "no answer" }));
      const text = await answer?.text?.();
      const target = decodeURIComponent(link.hash.slice(1));
      if (answer && !answer.ok)
        faults.push(`${name} leads nowhere: ${link.getAttribute("href")} gives ${answer.status}`);
      else if (/^[\w-]+$/.test(target) && !(here ? document.getElementById(target) : text.includes(`id="${target}"`)))
        faults.push(`${name} leads nowhere: there is no ${link.hash}`);
    }
  }
  // With the server down, every link fails.
  return faults.length && (await fetch(location.href).catch(() => null)) ? faults : [];
};
