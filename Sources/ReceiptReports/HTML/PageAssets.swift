enum PageAssets {
    static let style: Markup = """

        :root { color-scheme: light dark; --page: #f6f7f9; --panel: #fff; --ink: #171a21; --muted: #5d6675; --line: #e1e4ea;
          --well: #f0f2f5; --error: #c62b35; --warning: #a85d00; --info: #2563c9; --good: #17794a; --calm: #a9b2c1 }
        @media (prefers-color-scheme: dark) { :root { --page: #101318; --panel: #191d25; --ink: #e8ebf0; --muted: #98a2b3;
          --line: #2b313d; --well: #222833; --error: #ff7b82; --warning: #f0b04a; --info: #76a9ff; --good: #56cf92; --calm: #4d5769 } }
        * { box-sizing: border-box; min-width: 0 }
        [hidden] { display: none !important }
        body { margin: 0; background: var(--page); color: var(--ink); overflow-wrap: anywhere;
          font: 15px/1.5 system-ui, -apple-system, "Segoe UI", Roboto, sans-serif }
        main { max-width: 960px; margin: auto; padding: 36px 16px 64px }
        h1 { margin: 4px 0 8px; font-size: clamp(22px, 4vw, 30px); line-height: 1.25; letter-spacing: -.01em }
        h2 { margin: 0 0 12px; font-size: 19px }
        h3 { margin: 0; font-size: 16px; font-weight: 600 }
        p, figure { margin: 10px 0 0 }
        section { margin-top: 36px }
        code, pre, .map > span { font: 12.5px/1.5 ui-monospace, Menlo, Consolas, monospace }
        pre { margin: 10px 0 0; padding: 8px 12px; border-radius: 6px; background: var(--well); white-space: pre-wrap; user-select: all }
        .error { --tone: var(--error) } .warning { --tone: var(--warning) } .info { --tone: var(--info) }
        .good { --tone: var(--good) } .closed { --tone: var(--muted) }
        .muted, dt, figcaption, th, .axis, .legend { color: var(--muted); font-weight: 400 }
        .brand { margin: 0; color: var(--muted); font-size: 13px }
        .brand::before { content: ""; display: inline-block; width: 9px; height: 9px; margin-right: 7px; border-radius: 50%; background: var(--tone) }
        .problem { color: var(--error); font-weight: 600 }
        #filters { display: flex; flex-wrap: wrap; gap: 8px; align-items: center; margin-bottom: 12px }
        #filters h2 { margin: 0 auto 0 0 }
        select { max-width: 100%; padding: 6px 8px; border: 1px solid var(--line); border-radius: 6px; background: var(--panel); color: inherit; font: inherit; font-size: 14px }
        .card, .panel { margin: 12px 0 0; padding: 14px 18px; border: 1px solid var(--line); border-radius: 10px; background: var(--panel) }
        ul.panel { padding-left: 36px }
        .card { border-left: 4px solid var(--tone) }
        summary { position: relative; padding-right: 22px; cursor: pointer; list-style: none }
        summary::-webkit-details-marker { display: none }
        summary::after { content: ""; position: absolute; top: 6px; right: 2px; width: 7px; height: 7px; border: solid var(--muted); border-width: 0 1.5px 1.5px 0; transform: rotate(45deg) }
        [open] > summary::after { top: 10px; transform: rotate(225deg) }
        .card:not([open]) h3 { font-size: 15px; font-weight: 400 }
        .tags { display: flex; flex-wrap: wrap; gap: 2px 10px; align-items: center; margin-bottom: 4px; color: var(--muted); font-size: 13px }
        .badge { color: var(--tone); font-size: 12px; letter-spacing: .04em; text-transform: uppercase }
        .state { padding: 0 8px; border-radius: 10px; background: var(--well); color: var(--ink); font-weight: 500 }
        .id { margin-left: auto }
        dl { display: flex; flex-wrap: wrap; gap: 8px 36px; margin: 14px 0 0 }
        dt, figcaption, th, .legend { font-size: 13px }
        dd { margin: 0; font-size: 18px; font-weight: 600; font-variant-numeric: tabular-nums }
        .guidance { display: grid; grid-template-columns: max-content 1fr; gap: 4px 16px; align-items: baseline }
        .guidance dd { grid-column: -2; font-size: 15px; font-weight: 400 }
        .overview { display: grid; grid-template-columns: repeat(auto-fit, minmax(min(100%, 340px), 1fr)); gap: 0 12px; font-size: 14px }
        .news { margin-top: 20px } .news h2, .overview h2 { margin-bottom: 4px; font-size: 15px }
        .news ul, .overview ul { margin: 0; padding: 0; list-style: none } .news li, .overview li { margin-top: 4px }
        .news a { color: inherit; text-decoration-color: var(--calm) } .news .badge { margin-right: 4px }
        .commands > summary, .panel summary { width: fit-content; margin-top: 10px; color: var(--muted); font-size: 13px }
        .evidence { display: flex; flex-wrap: wrap; gap: 0 32px }
        .evidence figure { flex: 2 1 380px; margin-top: 14px } .evidence figure + figure { flex: 1 1 220px }
        svg { display: block; width: 100%; height: 100%; fill: none }
        .plot { position: relative; height: 84px; margin-top: 22px; border-top: 1px dashed var(--line) }
        .plot::before { content: attr(data-top); position: absolute; bottom: 100%; color: var(--muted); font-size: 12px }
        .before { stroke: var(--calm) } .after { stroke: var(--tone) }
        .mark { position: absolute; top: -18px; bottom: 0; border-left: 1.5px solid var(--tone) }
        .mark i { position: absolute; left: 0; padding: 0 5px; background: var(--panel); color: var(--tone); font: 600 12px/1.3 system-ui, sans-serif; white-space: nowrap }
        .mark.late i { right: 2px; left: auto }
        .axis { display: flex; justify-content: space-between; margin-top: 2px; font-size: 12px }
        table { width: 100%; border-collapse: collapse; font-size: 14px }
        th, td { padding: 5px 12px 5px 0; text-align: left; white-space: nowrap }
        .wide { overflow-x: auto } .wide td { border-top: 1px solid var(--line) }
        .number { padding: 0 0 0 10px; text-align: right; font-variant-numeric: tabular-nums }
        .products { min-width: 600px } .products td { white-space: normal; vertical-align: top } .products .number { padding-top: 5px }
        .products a { display: block; text-decoration: none } .absent { color: var(--tone, var(--muted)); font-style: italic }
        .segments { margin-top: 14px }
        .meter { width: 100%; padding: 0; background: linear-gradient(var(--well), var(--well)) center / 100% 8px no-repeat }
        .meter i { display: block; height: 8px; background: var(--tone) }
        .rows { display: flex; flex-wrap: wrap; gap: 2px 14px; align-items: baseline; font-size: 13px }
        .tiles { display: grid; grid-template-columns: repeat(auto-fill, minmax(min(100%, 340px), 1fr)); gap: 12px }
        .tiles .panel { margin: 0 } .mix { height: 64px; margin-top: 8px }
        .legend { display: flex; flex-wrap: wrap; gap: 0 14px; margin-top: 6px }
        .legend i { display: inline-block; width: 9px; height: 9px; margin-right: 5px; border-radius: 2px; background: currentColor }
        .mix g { stroke: currentColor }
        .c0 { color: #7f9fd6 } .c1 { color: #55b3a0 } .c2 { color: #dda853 } .c3 { color: #b287cf } .c4 { color: #dc8585 } .c5 { color: #93a35c }
        .map { display: grid; grid-template-columns: minmax(0, 5fr) minmax(0, 6fr); gap: 2px 12px; align-items: center }
        .map svg { height: 13px; stroke: var(--info); stroke-width: 2 }
        .flagged { color: var(--error); font-weight: 700 !important }
        .s0 { stroke: var(--well) } .s1 { opacity: .22 } .s2 { opacity: .38 } .s3 { opacity: .54 } .s4 { opacity: .78 }
        @media (max-width: 560px) { main { padding-top: 20px } .card, .panel { padding-inline: 12px } dl { gap: 8px 22px }
          .guidance { grid-template-columns: 1fr; gap: 0 } .guidance dd { margin-bottom: 6px }
          .map { grid-template-columns: 1fr } #filters h2 { width: 100% } }

        """

    static let script: Markup = """

        const filters = document.getElementById("filters");
        filters?.addEventListener("change", () => {
          const wanted = [...new FormData(filters)].filter(([, value]) => value);
          const cards = [...document.querySelectorAll(".card")];
          for (const card of cards) card.hidden = wanted.some(([name, value]) => card.dataset[name] !== value);
          document.getElementById("nothing").hidden = cards.some(card => !card.hidden);
        });

        """
}
