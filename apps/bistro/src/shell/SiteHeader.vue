<script setup lang="ts">
import { useBasket } from '../basket/provideBasket.js'
import { place } from '../place.js'

const basket = useBasket()
</script>

<template>
  <header>
    <p class="facts">
      <span>{{ place.address }}</span> <span>{{ place.hours }}</span>
    </p>
    <div class="bar">
      <RouterLink to="/" class="brand">
        <img src="../logo.svg" alt="" width="34" height="34" /> {{ place.name }}
      </RouterLink>
      <nav aria-label="Main">
        <RouterLink to="/">Menu</RouterLink>
        <RouterLink to="/book">Book a table</RouterLink>
        <RouterLink to="/visits">Your visits</RouterLink>
      </nav>
      <RouterLink to="/basket" class="basket">Basket · {{ basket.portions }}</RouterLink>
    </div>
  </header>
</template>

<style scoped>
.facts,
.bar {
  display: flex;
  flex-wrap: wrap;
  align-items: center;
  justify-content: space-between;
  padding-inline: var(--gutter);
}
.facts {
  padding-block: 0.4rem;
  background: var(--green);
  color: var(--on-green);
  font-size: 0.8rem;
}
.bar {
  gap: 0 2rem;
  padding-block: 0.7rem;
  border-bottom: 1px solid var(--line);
  background: var(--card);
}
a {
  color: inherit;
  font-weight: 500;
  text-decoration: none;
}
.brand {
  display: flex;
  align-items: center;
  gap: 0.6rem;
  margin-right: auto;
  font: 700 1.5rem var(--serif);
}
nav {
  display: flex;
  gap: 1.75rem;
}
nav a {
  padding: 0.55rem 0;
  border-bottom: 2px solid transparent;
}
nav [aria-current] {
  border-color: var(--accent);
  color: var(--accent);
}
.basket {
  padding: 0.5rem 1rem;
  border-radius: 2rem;
  background: var(--tint);
  font-size: 0.925rem;
  font-weight: 600;
}
@media (max-width: 760px) {
  .facts {
    font-size: 0.75rem;
  }
  .bar {
    gap: 0;
    padding-bottom: 0;
  }
  .brand {
    font-size: 1.25rem;
  }
  nav {
    order: 1;
    justify-content: space-between;
    gap: 0;
    width: 100%;
  }
}
</style>
