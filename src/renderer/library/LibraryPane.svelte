<script lang="ts"></script>

<nav></nav>
