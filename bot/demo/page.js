
// Keep to the newest message, as Discord does, until the reader scrolls away from it.
{
  const timeline = document.getElementById("channel-timeline");
  const messages = document.getElementById("channel-message-list");
  const NEAR_PX = 40;
  let following = true;
  let lastTop = 0;

  function follow() {
    if (following) timeline.scrollTop = timeline.scrollHeight;
  }

  timeline.addEventListener("scroll", () => {
    const below = timeline.scrollHeight - timeline.scrollTop - timeline.clientHeight;
    if (below < NEAR_PX) following = true;
    else if (timeline.scrollTop < lastTop && !redrawing()) following = false;
    lastTop = timeline.scrollTop;
    if (below >= NEAR_PX) follow();
  });

  function redrawing() {
    return document.getElementById("preview-app").getAttribute("aria-busy") === "true";
  }

  // A new message is nearly always the answer to what the reader has just done.
  new MutationObserver(() => {
    const newest = messages.lastElementChild?.dataset.messageId;
    if (newest !== messages.dataset.newest) following = true;
    messages.dataset.newest = newest;
    follow();
  }).observe(messages, { childList: true });

  const sizes = new ResizeObserver(follow);
  sizes.observe(messages);
  sizes.observe(timeline);
}
