<script lang="ts"></script>

<h1>Coppice</h1>
