locals {
  name = "shop"
}

resource "google_container_cluster" "main" {
  name               = local.name
  location           = "us-west1-a"
  initial_node_count = 3
}

resource "google_container_node_pool" "web" {
  name       = "${local.name}-web"
  cluster    = google_container_cluster.main.id
  node_count = 3

  node_config {
    machine_type = "e2-standard-4"
  }
}
