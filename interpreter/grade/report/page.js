const filter = document.getElementById('filter');
filter.addEventListener('input', () => {
  const wanted = filter.value.trim().toLowerCase();
  for (const scene of document.querySelectorAll('article'))
    scene.hidden = !scene.textContent.toLowerCase().includes(wanted);
});

const enlarged = document.querySelector('dialog');
enlarged.addEventListener('click', () => enlarged.close());
for (const button of document.querySelectorAll('button.picture')) {
  button.addEventListener('click', () => {
    enlarged.querySelector('img').src = button.firstChild.src;
    enlarged.querySelector('p').textContent = button.firstChild.alt;
    enlarged.showModal();
  });
}
