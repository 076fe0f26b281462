import * as THREE from './node_modules/three/build/three.module.js';

const renderer = new THREE.WebGLRenderer();
renderer.setSize(640, 360);
document.body.append(renderer.domElement);
const scene = new THREE.Scene();
const camera = new THREE.PerspectiveCamera(60, 640 / 360);
camera.position.z = 8;

for (const [index, name] of ['ruby', 'jade'].entries()) {
  const gem = new THREE.Mesh(new THREE.BoxGeometry(), new THREE.MeshNormalMaterial());
  gem.name = name;
  gem.position.set(4 * index - 2, Math.random() * 2, 0);
  scene.add(gem);
}

const picked = [];
addEventListener('click', ({ clientX, clientY }) => {
  const ray = new THREE.Raycaster();
  ray.setFromCamera(new THREE.Vector2(clientX / 320 - 1, 1 - clientY / 180), camera);
  picked.push(ray.intersectObjects(scene.children)[0]?.object.name);
});

renderer.setAnimationLoop((time) => {
  for (const gem of scene.children) gem.rotation.y = time / 1000;
  renderer.render(scene, camera);
});
