// The links that lead nowhere, whether a template or a script made them. Other sites are not asked.
async () => {
  const faults = [];
  const links = [...document.querySelectorAll("a")].filter(
    (link) => link.checkVisibility() || link.closest("details")?.checkVisibility(),
  );
  const script = document.querySelector("script[src$='/app/static/page.js']")?.src;
  const home = script && new URL("../../../", script).href;

  // In the app, a page that is no file is answered by the opener, which would ask Python for it.
  async function follow(address) {
    if (home && !address.startsWith(home)) return { status: "no page of the app" };
    const answer = await fetch(address);
    if (!home || !(await answer.clone().text()).includes("/app/static/open.js")) return answer;
    const [{ request }, { siteAddress }] = await Promise.all(
      ["transport.js", "addresses.js"].map((name) => import(new URL(name, script))),
    );
    return request(siteAddress(address));
  }

  for (const link of links) {
    const name = `the link "${(link.ariaLabel ?? link.textContent).trim()}"`;
    if (!link.getAttribute("href")) {
      faults.push(`${name} has no address`);
    } else if (link.origin === location.origin && link.protocol === location.protocol) {
      const here = link.pathname + link.search === location.pathname + location.search;
      const answer = here ? null : await follow(link.href).catch(() => ({ status: "no answer" }));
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
